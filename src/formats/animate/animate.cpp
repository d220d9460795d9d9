#include "formats/animate/animate.hpp"

#include "formats/animate/export_reader.hpp"
#include "formats/animate/flatten.hpp"
#include "formats/animate/json.hpp"
#include "formats/animate/survey.hpp"
#include "parse/file_finder.hpp"
#include "parse/strings.hpp"

namespace kineo::animate {
namespace {

constexpr std::string_view main_file_name = "Animation.json";

std::vector<ClipPlan> plan_main_clips(const Rig& rig, bool whole_timeline) {
    std::vector<ClipPlan> plans = whole_timeline ? std::vector<ClipPlan>{} : plan_labels(rig);
    if (plans.empty()) plans.push_back(plan_main_timeline(rig));
    return plans;
}

}  // namespace

std::optional<std::string> main_file(std::string_view folder, const Files& files) {
    return detail::FileFinder{files}.find(folder, main_file_name);
}

bool is_main_file(std::string_view path) { return detail::equal_but_for_case(detail::name_of(path), main_file_name); }

bool claims(detail::Input& input) {
    static constexpr std::array<std::string_view, 4> keys{"AN", "ANIMATION", "SD", "SYMBOL_DICTIONARY"};
    return has_top_level_key(input.text(), keys);
}

bool claims_by_name(detail::Input& input) {
    return detail::stem_of(input.path()) == "Animation" && input.has_extension(".json");
}

void read(detail::Reading& reading) {
    reading.builder.format = "Adobe Animate texture atlas";
    const std::optional<Export> exported = read_export(reading);
    if (!exported) return;
    const Rig& rig = exported->rig;
    // Every export's file has the same name.
    const std::string_view document = detail::trim(rig.document_name);
    reading.builder.name = document.empty() ? plan_main_timeline(rig).name : std::string{document};

    std::vector<ClipPlan> plans = plan_main_clips(rig, reading.options.whole_timeline);
    const std::size_t main_clips = plans.size();
    for (const std::uint32_t symbol : exported->wanted_symbols) plans.push_back(plan_symbol(rig, symbol));
    survey(rig, plans, reading);
    if (reading.diagnostics.has_errors()) return;

    for (std::size_t i = 0; i < plans.size(); ++i) {
        (i < main_clips ? reading.builder.clips : reading.symbol_clips).push_back(flatten(rig, plans[i]));
    }
}

}  // namespace kineo::animate
