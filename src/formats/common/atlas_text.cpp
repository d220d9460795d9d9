#include "formats/common/atlas_text.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "io/file_errors.hpp"
#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

/// Splits the text into pages and regions. They refer to it.
class AtlasParser {
public:
    AtlasParser(const std::string& path, Diagnostics& diagnostics) : path_{path}, diagnostics_{diagnostics} {}

    /// False if there are more pages and regions than `most`.
    bool parse(std::string_view text, std::size_t most) {
        while (!text.empty()) {
            const auto length = static_cast<std::size_t>(
                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
            ++line_;
            read_line(trim(text.substr(0, length)));
            text.remove_prefix(length);
            text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
            if (pages.size() + regions.size() > most) return false;
        }
        return true;
    }

    std::vector<AtlasTextPage> pages;
    std::vector<AtlasTextRegion> regions;

private:
    void read_line(std::string_view line) {
        if (line.empty()) {
            page_is_next_ = true;
        } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
            field_ = trim(line.substr(0, colon));
            value_ = trim(line.substr(colon + 1));
            if (pages.empty()) return;
            in_region_ ? read_field(regions.back()) : read_field(pages.back());
        } else if (std::exchange(page_is_next_, false)) {
            pages.push_back({line, line_});
            in_region_ = false;
        } else {
            regions.push_back({line, line_, pages.size() - 1});
            in_region_ = true;
        }
    }

    void read_field(AtlasTextPage& page) {
        if (field_ == "size") {
            std::array<int, 2> size{};
            read_numbers(size);
            page.size = {size[0], size[1]};
        } else if (field_ == "pma") {
            const std::optional<bool> flag = parse_bool(value_);
            if (!flag) return reject("true or false");
            page.premultiplied = *flag ? Premultiplied::yes : Premultiplied::no;
        } else if (field_ == "bounds" || field_ == "xy") {
            diagnostics_.error({path_, page.line}, concat("region ", quote(page.file),
                                                          " follows a blank line, where the name of a page must be"));
        }
    }

    void read_field(AtlasTextRegion& region) {
        const std::span bounds{region.bounds};
        const std::span offsets{region.offsets};
        if (field_ == "bounds") read_numbers(bounds);
        if (field_ == "xy") read_numbers(bounds.first(2));
        if (field_ == "size") read_numbers(bounds.last(2));
        if (field_ == "offsets") read_numbers(offsets);
        if (field_ == "offset") read_numbers(offsets.first(2));
        if (field_ == "orig") read_numbers(offsets.last(2));
        if (field_ == "rotate") region.degrees = read_degrees();
        if (field_ == "index") region.index = value_;
        if (field_ == "split") region.split = value_;
        region.has_size = region.has_size || field_ == "bounds" || field_ == "size";
        if (field_ == "xy") pages.back().is_old_dialect = true;
    }

    int read_degrees() {
        if (equals_ignore_case(value_, "true")) return 90;
        if (equals_ignore_case(value_, "false")) return 0;
        const int degrees = parse_int(value_).value_or(-1);
        if (degrees >= 0 && degrees < 360 && degrees % 90 == 0) return degrees;
        reject("true, false, 0, 90, 180 or 270");
        return 0;
    }

    void read_numbers(std::span<int> out) {
        if (!parse_atlas_numbers(value_, out)) reject(concat(out.size(), " whole numbers"));
    }

    void reject(std::string_view wanted) {
        const std::string subject =
            in_region_ ? concat("region ", quote(regions.back().name)) : concat("page ", quote(pages.back().file));
        diagnostics_.error({path_, line_}, concat(subject, ": ", field_, " must be ", wanted, ", not ", quote(value_)));
    }

    const std::string& path_;
    Diagnostics& diagnostics_;
    int line_ = 0;
    bool page_is_next_ = true;
    bool in_region_ = false;
    std::string_view field_;
    std::string_view value_;
};

}  // namespace

PackedPicture AtlasTextRegion::on(TextureId texture) const {
    const auto pair = [](const std::array<int, 4>& numbers, std::size_t at) {
        return Vec2{static_cast<float>(numbers[at]), static_cast<float>(numbers[at + 1])};
    };
    const Vec2 size = pair(bounds, 2);
    const Vec2 margin = pair(offsets, 0);
    const Vec2 whole = pair(offsets, 2) == Vec2{} ? size : pair(offsets, 2);
    return {texture, pair(bounds, 0), {margin.x, whole.y - size.y - margin.y, size.x, size.y}, whole, degrees / 90};
}

bool parse_atlas_numbers(std::string_view value, std::span<int> out) {
    for (int& number : out) {
        const std::string_view part = &number == &out.back() ? value : value.substr(0, value.find(','));
        const std::optional<int> parsed = parse_int(trim(part));
        if (!parsed) return false;
        number = *parsed;
        value.remove_prefix(std::min(value.size(), part.size() + 1));
    }
    return true;
}

Result<AtlasText> parse_atlas(Input& input, const Limits& limits) {
    const std::string path{input.path()};
    if (std::optional<Diagnostic> error = version_control_error(input)) return *std::move(error);
    if (input.text().find('\0') != std::string_view::npos || !is_utf8(input.text()))
        return file_error(path, std::string{not_text_message});

    Diagnostics found;
    AtlasParser parser{path, found};
    if (!parser.parse(input.text(), limits.parts))
        return file_error(path, concat("it has more regions than the limit parts=", limits.parts), Cause::over_limit);
    if (parser.pages.empty()) found.error({path}, "the atlas has no pages");
    for (const AtlasTextRegion& region : parser.regions) {
        if (region.has_size &&
            std::min({region.bounds[2], region.bounds[3], region.offsets[2], region.offsets[3]}) >= 0)
            continue;
        found.error({path, region.line},
                    concat("region ", quote(region.name), region.has_size ? " has a negative size" : " has no size"));
    }
    return {AtlasText{std::move(parser.pages), std::move(parser.regions)}, std::move(found)};
}

}  // namespace kineo::detail
