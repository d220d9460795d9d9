#include "formats/spine/atlas.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "formats/common/texture_resolver.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::spine {
namespace {

struct AtlasPage {
    std::string_view file;
    int line = 0;
    Size size{};
    std::optional<Premultiplied> premultiplied{};
    bool is_old_dialect = false;
};

struct AtlasRegion {
    std::string_view name;
    int line = 0;
    std::size_t page = 0;
    std::array<int, 4> bounds{};   ///< x, y, and the upright width and height.
    std::array<int, 4> offsets{};  ///< The margins stripped on the left and at the bottom, and the whole size.
    int degrees = 0;
    bool has_size = false;

    [[nodiscard]] PackedPicture on(TextureId texture) const {
        const auto pair = [](const std::array<int, 4>& numbers, std::size_t at) {
            return Vec2{static_cast<float>(numbers[at]), static_cast<float>(numbers[at + 1])};
        };
        const Vec2 size = pair(bounds, 2);
        const Vec2 margin = pair(offsets, 0);
        const Vec2 whole = pair(offsets, 2) == Vec2{} ? size : pair(offsets, 2);
        return {texture, pair(bounds, 0), {margin.x, whole.y - size.y - margin.y, size.x, size.y}, whole, degrees / 90};
    }
};

/// Splits the text into pages and regions. They refer to it.
class AtlasParser {
public:
    AtlasParser(const std::string& path, Diagnostics& diagnostics) : path_{path}, diagnostics_{diagnostics} {}

    void parse(std::string_view text) {
        while (!text.empty()) {
            const auto length = static_cast<std::size_t>(
                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
            ++line_;
            read_line(trim(text.substr(0, length)));
            text.remove_prefix(length);
            text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
        }
    }

    std::vector<AtlasPage> pages;
    std::vector<AtlasRegion> regions;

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

    void read_field(AtlasPage& page) {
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

    void read_field(AtlasRegion& region) {
        const std::span bounds{region.bounds};
        const std::span offsets{region.offsets};
        if (field_ == "bounds") read_numbers(bounds);
        if (field_ == "xy") read_numbers(bounds.first(2));
        if (field_ == "size") read_numbers(bounds.last(2));
        if (field_ == "offsets") read_numbers(offsets);
        if (field_ == "offset") read_numbers(offsets.first(2));
        if (field_ == "orig") read_numbers(offsets.last(2));
        if (field_ == "rotate") region.degrees = read_degrees();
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
        std::string_view rest = value_;
        for (int& number : out) {
            const std::string_view part = &number == &out.back() ? rest : rest.substr(0, rest.find(','));
            const std::optional<int> parsed = parse_int(trim(part));
            if (!parsed) return reject(concat(out.size(), " whole numbers"));
            number = *parsed;
            rest.remove_prefix(std::min(rest.size(), part.size() + 1));
        }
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

std::vector<TextureId> add_pages(std::span<const AtlasPage> pages, const std::string& path, ReadContext& context) {
    TextureResolver textures{context, {.noun = "page"}, path};
    std::vector<TextureId> ids;
    for (const AtlasPage& page : pages) {
        const std::size_t known = context.builder.textures.size();
        ids.push_back(textures.find(page.file, [&] { return Place{path, page.line}; }));
        if (context.builder.textures.size() == known) continue;
        Texture& texture = context.builder.textures.back();
        // The old dialect has no way to say.
        texture.premultiplied =
            page.premultiplied.value_or(page.is_old_dialect ? Premultiplied::detect : Premultiplied::no);
        if (!page.size.empty() && !texture.size.empty()) texture.size = page.size;
    }
    return ids;
}

}  // namespace

std::optional<Atlas> read_atlas(const std::string& path, ReadContext& context) {
    const LoadOptions& options = context.options;
    const Result<std::string> bytes = read_file(path, *options.files, options.limits);
    context.diagnostics.add(bytes.diagnostics());
    if (!bytes) return std::nullopt;

    Input input{path, *bytes, options.limits};
    Diagnostics found;
    AtlasParser parser{path, found};
    if (const std::optional<Diagnostic> error = version_control_error(input)) {
        found.add(*error);
    } else if (input.text().find('\0') != std::string_view::npos || !is_utf8(input.text())) {
        found.error({path}, std::string{not_text_message});
    } else {
        parser.parse(input.text());
        if (parser.pages.empty()) found.error({path}, "the atlas has no pages");
    }
    for (const AtlasRegion& region : parser.regions) {
        if (region.has_size &&
            std::min({region.bounds[2], region.bounds[3], region.offsets[2], region.offsets[3]}) >= 0)
            continue;
        found.error({path, region.line},
                    concat("region ", quote(region.name), region.has_size ? " has a negative size" : " has no size"));
    }
    context.diagnostics.add(found);
    if (found.has_errors()) return std::nullopt;

    const std::vector<TextureId> pages = add_pages(parser.pages, path, context);
    Atlas atlas{path};
    atlas.regions.reserve(parser.regions.size());
    for (const AtlasRegion& region : parser.regions) atlas.regions.emplace(region.name, region.on(pages[region.page]));
    return atlas;
}

}  // namespace kineo::detail::spine
