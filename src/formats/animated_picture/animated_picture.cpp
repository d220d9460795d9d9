#include "formats/animated_picture/animated_picture.hpp"

#include <algorithm>
#include <limits>
#include <memory>

#include "formats/common/sheet_builder.hpp"
#include "image/animated_image.hpp"
#include "kineo/image/pack.hpp"
#include "parse/paths.hpp"

namespace kineo::detail::animated_picture {
namespace {

struct Frames {
    Size size{};
    std::vector<Flicks> durations{};
    int passes = 0;
    Packing packing{};
};

Result<Frames> decode_and_pack(const Input& input, const Limits& limits) {
    Frames frames;
    Packer packer;
    const Result<int> passes =
        decode_animated_image(input.bytes(), input.path(), limits, [&](const Image& frame, Flicks duration) {
            frames.size = frame.size();
            frames.durations.push_back(duration);
            packer.add(frame);
        });
    if (!passes) return passes.diagnostics();
    frames.passes = *passes;

    const Size usual = PackOptions{}.max_size;
    Result<Packing> packing = packer.pack(
        {.max_size = {std::max(usual.width, frames.size.width), std::max(usual.height, frames.size.height)}});
    if (!packing) return packing.diagnostics();
    frames.packing = *std::move(packing);
    return frames;
}

bool detect(Input& input) { return is_animated_image(input.bytes()); }

void read(ReadContext& context) {
    AssetBuilder& builder = context.builder;
    builder.format = "Animated picture";
    Result<Frames> frames = decode_and_pack(context.input, context.options.limits);
    context.diagnostics.add(frames.diagnostics());
    if (!frames) return;

    std::vector<TextureId> textures;
    for (Image& picture : frames->packing.sheets) {
        const Size size = picture.size();
        textures.push_back(builder.add_texture({concat(normal_path(context.input.path()), "#", textures.size()), size,
                                                std::make_shared<const Image>(std::move(picture))}));
    }

    sheets::SheetBuilder sheet{context};
    const Vec2 size{static_cast<float>(frames->size.width), static_cast<float>(frames->size.height)};
    std::vector<sheets::SheetFrame> sheet_frames;
    sheets::Sequence sequence{.name = builder.name, .loop = frames->passes == 0, .place = builder.place};
    for (std::size_t i = 0; i < frames->durations.size(); ++i) {
        const auto [page, rect, offset] = frames->packing.images[i].value_or(PackedImage{});
        sheets::Sprite sprite{.name = concat(builder.name, " ", i),
                              .stored = rect,
                              .offset = offset,
                              .untrimmed_size = size,
                              .is_name_generated = true};
        if (!textures.empty()) sprite.texture = textures[page];
        sheet_frames.push_back(sheet.add_sprite(std::move(sprite), frames->durations[i]));
        sequence.sheet_frames.push_back(i);
    }
    sheet.add_clip(sequence, sheet_frames);
    constexpr int max_passes = std::numeric_limits<std::uint16_t>::max();
    builder.clips.back().repeat = static_cast<std::uint16_t>(std::clamp(frames->passes, 1, max_passes));
}

}  // namespace

constinit const Format format{.standing = Standing::animated_picture, .detect = detect, .read_asset = read};

}  // namespace kineo::detail::animated_picture
