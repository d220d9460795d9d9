#include "formats/animate/animate.hpp"

#include "formats/animate/clip_plan.hpp"
#include "formats/animate/export_reader.hpp"
#include "parse/fast_json.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::animate {
namespace {

std::vector<ClipPlan> plan_main_clips(const Rig& rig, bool whole_timeline) {
    std::vector<ClipPlan> plans = whole_timeline ? std::vector<ClipPlan>{} : plan_labels(rig);
    if (plans.empty()) plans.push_back(plan_main_timeline(rig));
    return plans;
}

bool detect(Input& input) {
    static constexpr std::array<std::string_view, 4> keys{"AN", "ANIMATION", "SD", "SYMBOL_DICTIONARY"};
    return fast_json::has_top_level_key(input.text(), keys);
}

bool detect_by_name(Input& input) { return stem_of(input.path()) == "Animation" && input.has_extension(".json"); }

void read(ReadContext& context) {
    context.builder.format = "Adobe Animate texture atlas";
    const std::optional<Export> exported = read_export(context);
    if (!exported) return;
    const Rig& rig = exported->rig;
    // The asset is named after the document, since every export's file has the same name.
    const std::string_view document = trim(rig.document_name);
    context.builder.name = document.empty() ? plan_main_timeline(rig).name : std::string{document};

    std::vector<ClipPlan> plans = plan_main_clips(rig, context.options.whole_timeline);
    const std::size_t main_clips = plans.size();
    for (const std::uint32_t symbol : exported->wanted_symbols) plans.push_back(plan_symbol(rig, symbol));
    check_limits(rig, plans, context);
    if (context.diagnostics.has_errors()) return;

    for (std::size_t i = 0; i < plans.size(); ++i) {
        (i < main_clips ? context.builder.clips : context.symbol_clips).push_back(flatten(rig, plans[i]));
    }
}

}  // namespace

constinit const Format format{
    .kind = FormatKind::rig, .detect = detect, .read_asset = read, .main_file = "Animation.json"};
constinit const Format format_by_name{.kind = FormatKind::rig, .detect = detect_by_name, .read_asset = read};

}  // namespace kineo::detail::animate
