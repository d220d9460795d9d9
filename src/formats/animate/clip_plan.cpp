#include "formats/animate/clip_plan.hpp"

#include "formats/animate/rig.hpp"
#include "model/asset_data.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::animate {
namespace {

/// A label on a layer of art covers the keyframes that follow it too, up to the next label, blank or gap.
Range labelled_run(std::span<const Keyframe> from_label) {
    Range run = from_label.front().ticks;
    for (const Keyframe& next : from_label.subspan(1)) {
        if (next.label != 0 || next.blank || next.ticks.first != run.end()) break;
        run.count += next.ticks.count;
    }
    return run;
}

}  // namespace

std::vector<ClipPlan> plan_labels(const Rig& rig) {
    std::vector<ClipPlan> plans;
    NameTable plans_by_name;
    for (const Layer& layer : slice(rig.layers, rig.symbols[main_symbol].layers)) {
        const std::uint32_t first_of_layer = next_index(plans);
        const std::span<const Keyframe> keyframes = slice(rig.keyframes, layer.keyframes);
        for (std::size_t i = 0; i < keyframes.size(); ++i) {
            if (keyframes[i].label == 0) continue;
            const std::string& name = rig.names[keyframes[i].label];
            const auto [entry, is_new] = plans_by_name.emplace(name, next_index(plans));
            if (is_new) plans.push_back({name});
            // A repeated label extends its clip, but only on the same layer.
            if (entry->second >= first_of_layer)
                plans[entry->second].runs.push_back(labelled_run(keyframes.subspan(i)));
        }
    }
    return plans;
}

ClipPlan plan_main_timeline(const Rig& rig) {
    ClipPlan plan = plan_symbol(rig, main_symbol);
    plan.name = std::string{trim(plan.name)};
    if (plan.name.empty()) plan.name = trim(rig.document_name);
    if (plan.name.empty()) plan.name = "animation";
    return plan;
}

ClipPlan plan_symbol(const Rig& rig, std::uint32_t symbol) {
    return {rig.symbols[symbol].name, symbol, {{0, rig.symbols[symbol].length}}};
}

}  // namespace kineo::detail::animate
