#include "formats/libgdx/libgdx.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "formats/common/atlas_text.hpp"
#include "formats/common/frame_names.hpp"
#include "model/sort.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::libgdx {
namespace {

using sheets::Sequence;
using sheets::SheetBuilder;
using sheets::SheetFrame;

constexpr int no_index = -1;

sheets::Sprite sprite_of(const PackedPicture& picture) {
    // A sprite is stored upright or turned clockwise. The other two ways are those, flipped on both axes.
    const bool is_flipped = picture.quarter_turns == 1 || picture.quarter_turns == 2;
    const Rect& kept = picture.kept;
    return {.texture = picture.page,
            .stored = picture.on_page(),
            .rotated = picture.quarter_turns % 2 == 1,
            .offset = is_flipped ? picture.whole_size - Vec2{kept.right(), kept.bottom()} : Vec2{kept.x, kept.y},
            .untrimmed_size = picture.whole_size,
            .flip_x = is_flipped,
            .flip_y = is_flipped};
}

class Reader {
public:
    explicit Reader(ReadContext& context) : context_{context}, sheet_{context} {}

    void read(const AtlasText& atlas) {
        if (!sheet_.count_frames(atlas.regions.size(), {})) return;
        std::vector<TextureId> pages;
        pages.reserve(atlas.pages.size());
        for (const AtlasTextPage& page : atlas.pages) pages.push_back(add_page(page));
        for (const AtlasTextRegion& region : atlas.regions) add_region(region, region.on(pages[region.page]));
        if (atlas.regions.empty()) context_.diagnostics.warning(place(0), "there is no region, and so no clip");
        add_clips(atlas.regions);
    }

private:
    [[nodiscard]] Place place(int line) const { return {std::string{context_.input.path()}, line}; }

    TextureId add_page(const AtlasTextPage& page) {
        std::vector<Texture>& textures = context_.builder.textures;
        const std::size_t known = textures.size();
        const TextureId id = sheet_.textures().find(page.file, [&] { return place(page.line); });
        if (textures.size() > known) textures.back().premultiplied = page.premultiplied.value_or(Premultiplied::no);
        return id;
    }

    void add_region(const AtlasTextRegion& region, const PackedPicture& picture) {
        const int index = index_of(region);
        sheets::Sprite sprite = sprite_of(picture);
        // The packer took the index from the picture's name.
        sprite.name = index == no_index ? std::string{region.name} : concat(region.name, "_", index);
        SheetFrame& sheet_frame = sheet_frames_.emplace_back(sheet_.add_sprite(std::move(sprite)));
        indices_.push_back(index);
        if (!region.split.empty()) add_split(region, picture.kept, sheet_frame.frame);
    }

    int index_of(const AtlasTextRegion& region) {
        const std::optional<int> index = region.index.empty() ? no_index : parse_int(region.index);
        if (index && *index >= no_index) return *index;
        context_.diagnostics.error(
            place(region.line),
            concat("region ", quote(region.name), ": index must be a whole number from -1, not ", quote(region.index)));
        return no_index;
    }

    void add_split(const AtlasTextRegion& region, const Rect& kept, FrameDraft& frame) {
        std::array<int, 4> edges{};  // Left, right, top and bottom.
        if (!parse_atlas_numbers(region.split, edges)) {
            return context_.diagnostics.warning(place(region.line),
                                                concat("region ", quote(region.name), ": split ", quote(region.split),
                                                       " is not 4 whole numbers, and is ignored"),
                                                Cause::left_out);
        }
        const auto edge = [&](std::size_t i) { return static_cast<float>(std::max(edges[i], 0)); };
        sheet_.set_nine_slice(frame, {kept.x + edge(0), kept.y + edge(2), std::max(kept.width - edge(0) - edge(1), 0.F),
                                      std::max(kept.height - edge(2) - edge(3), 0.F)});
    }

    /// The regions that have an index make a clip for each name. The others make clips by name, as in any sheet.
    void add_clips(std::span<const AtlasTextRegion> regions) {
        std::vector<Sequence> sequences;
        std::map<std::string_view, std::size_t> by_name;
        for (std::size_t i = 0; i < regions.size(); ++i) {
            if (indices_[i] != no_index && by_name.try_emplace(regions[i].name, sequences.size()).second)
                sequences.push_back({.name = std::string{regions[i].name}, .place = place(regions[i].line)});
        }
        std::vector<std::string_view> other_names;
        std::vector<std::size_t> others;
        for (std::size_t i = 0; i < regions.size(); ++i) {
            if (const auto clip = by_name.find(regions[i].name); clip != by_name.end()) {
                sequences[clip->second].sheet_frames.push_back(i);
            } else {
                other_names.push_back(regions[i].name);
                others.push_back(i);
            }
        }
        // As in libGDX, a region with no index follows those of its name that have one.
        const auto order = [&](std::size_t i) { return std::tuple{indices_[i] == no_index, indices_[i], i}; };
        for (Sequence& sequence : sequences) {
            sort_range(sequence.sheet_frames, {}, order);
            sheet_.add_clip(sequence, sheet_frames_);
        }
        for (Sequence& sequence : sheets::sequences_by_name(other_names, std::string_view::npos)) {
            for (std::size_t& position : sequence.sheet_frames) position = others[position];
            sheet_.add_clip(sequence, sheet_frames_);
        }
    }

    ReadContext& context_;
    SheetBuilder sheet_;
    std::vector<SheetFrame> sheet_frames_;
    std::vector<int> indices_;
};

/// Removes and returns the first line that is not blank.
std::string_view take_line(std::string_view& text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    return trim(line);
}

/// The format has no signature, and other engines have files named .atlas too. It starts with a page's file name.
bool detect(Input& input) {
    std::string_view text = input.text().substr(0, 1024);
    const std::string_view page = take_line(text);
    if (extension_of(page).size() < 2 || page.find_first_of(":{<\"") != std::string_view::npos) return false;
    const std::string_view field = take_line(text);
    const std::string_view key = trim(field.substr(0, field.find(':')));
    const bool has_page_field = key != field && (key == "size" || key == "format" || key == "filter");
    return input.has_extension(".atlas") || (has_page_field && (text.find("bounds:") != std::string_view::npos ||
                                                                text.find("xy:") != std::string_view::npos));
}

void read(ReadContext& context) {
    AssetBuilder& builder = context.builder;
    builder.format = "libGDX atlas";
    // Unity needs a second extension.
    if (equals_ignore_case(extension_of(builder.name), ".atlas")) builder.name = std::string{stem_of(builder.name)};
    const Result<AtlasText> atlas = parse_atlas(context.input, context.options.limits);
    context.diagnostics.add(atlas.diagnostics());
    if (atlas) Reader{context}.read(*atlas);
}

}  // namespace

constinit const Format format{.standing = Standing::packed, .detect = detect, .read_asset = read};

}  // namespace kineo::detail::libgdx
