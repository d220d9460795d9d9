#include <algorithm>

#include "convert/converter.hpp"
#include "formats/webgal/webgal.hpp"

namespace kineo::detail {

void Converter::convert_tween(const Tween& tween, std::string_view input) {
    if (writes_over_a_picture()) return;
    const Result<std::string> bytes = read_file(input, *options_.load.files, options_.load.limits);
    if (!collect(bytes)) return;
    const bool is_in_place = is_same_file(input, output_);
    Result<std::string> text = webgal::upgrade_to_v2(*bytes, input, options_.load.limits, !is_in_place);
    for (const Diagnostic& diagnostic : text.diagnostics()) report_loss(diagnostic);
    if (!text) return;

    const Result<Tween> read_back = load_tween_bytes(*text, output_, options_.load);
    const auto agrees_at = [&](Flicks time) { return read_back->sample({}, time) == tween.sample({}, time); };
    if (!read_back || read_back->duration() != tween.duration() || !std::ranges::all_of(tween.key_times(), agrees_at)) {
        report_loss({Severity::warning, {output_}, "this animation reads back changed"});
    }
    add_output(*std::move(text), is_in_place);
}

}  // namespace kineo::detail
