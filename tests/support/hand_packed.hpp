#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kineo/image/image_file.hpp"
#include "support/assets.hpp"

namespace kineo::test {

inline Texture embedded_texture(std::string path, const Image& image) {
    const auto png = std::make_shared<std::pair<std::string, std::span<const std::byte>>>();
    png->first = *encode_png(image);
    png->second = std::as_bytes(std::span{png->first});
    return {.path = std::move(path), .size = image.size(), .embedded = {png, &png->second}};
}

/// Moves regions onto sheets as a pack does, in the simplest way. Its inputs have `pixels`, and regions that lie on
/// them.
class HandPacker {
public:
    /// With `sheets` above 1, pictures go to each in turn.
    explicit HandPacker(int scale = 1, std::size_t sheets = 1)
        : scale_{scale}, sheets_(sheets, Image{{500, 90}, {255, 0, 255}}) {}

    std::vector<Asset> operator()(const std::vector<Asset>& loose) && {
        std::vector<AssetBuilder> builders;
        builders.reserve(loose.size());
        for (const Asset& asset : loose) builders.push_back(moved(asset));
        std::vector<Texture> sheets;
        sheets.reserve(sheets_.size());
        for (const Image& sheet : sheets_)
            sheets.push_back(embedded_texture("sheet" + std::to_string(sheets.size()), sheet));
        std::vector<Asset> packed;
        for (AssetBuilder& builder : builders) {
            const std::vector<Texture> authored = std::exchange(builder.textures, {});
            for (Texture sheet : sheets) {
                for (const Texture& texture : authored) {
                    sheet.source = std::make_shared<const TextureSource>(TextureSource{texture.path, texture.size});
                    builder.textures.push_back(sheet);
                }
            }
            packed.push_back(built(builder));
        }
        return packed;
    }

private:
    struct Stored {
        Image picture;
        std::size_t sheet = 0;
        Rect rect{};
    };

    AssetBuilder moved(const Asset& asset) {
        AssetBuilder builder = AssetBuilder::from(asset);
        const bool trims = !builder.skeleton && builder.regions.size() > 1;
        for (Region& region : builder.regions) {
            const Image& image = *asset.texture(region.texture).pixels;
            const Rect kept = trims ? opaque_part(image, region.rect) : region.rect;
            builder.region_sources.push_back({region.rect, kept});
            const Stored& stored = store(image, kept);
            region = {static_cast<TextureId>(static_cast<std::size_t>(region.texture) +
                                             stored.sheet * builder.textures.size()),
                      stored.rect};
        }
        const auto factor = static_cast<float>(scale_);
        for (ClipDraft& clip : builder.clips) {
            for (FrameDraft& frame : clip.frames) {
                for (PartDraft& part : frame.parts) {
                    const auto [rect, kept] = builder.region_sources[static_cast<std::size_t>(part.region)];
                    const float shrink = kept.empty() ? 1 : 1 / factor;
                    part.matrix = part.matrix * Affine::translation({kept.x - rect.x, kept.y - rect.y}) *
                                  Affine::scaling({shrink, shrink});
                }
            }
        }
        if (!builder.skeleton) return builder;
        for (AttachmentPicture& picture : builder.skeleton->pictures) {
            const Rect kept = builder.region_sources[static_cast<std::size_t>(picture.region)].kept;
            const Rect rect = builder.regions[static_cast<std::size_t>(picture.region)].rect;
            picture.uv_matrix = Affine::translation({rect.x, rect.y}) * Affine::scaling({factor, factor}) *
                                Affine::translation({-kept.x, -kept.y}) * picture.uv_matrix;
        }
        return builder;
    }

    static Rect opaque_part(const Image& image, const Rect& rect) {
        Rect kept;
        for (auto y = static_cast<int>(rect.y); y < static_cast<int>(rect.bottom()); ++y) {
            for (auto x = static_cast<int>(rect.x); x < static_cast<int>(rect.right()); ++x) {
                if (image.at(x, y).a > 0) kept = unite(kept, {static_cast<float>(x), static_cast<float>(y), 1, 1});
            }
        }
        return kept;
    }

    /// Equal pictures are stored once. Magenta is all around each.
    const Stored& store(const Image& image, const Rect& kept) {
        Image picture{{static_cast<int>(kept.width) * scale_, static_cast<int>(kept.height) * scale_}};
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x)
                picture.at(x, y) =
                    image.at(static_cast<int>(kept.x) + x / scale_, static_cast<int>(kept.y) + y / scale_);
        }
        if (const auto same = std::ranges::find(stored_, picture, &Stored::picture); same != stored_.end())
            return *same;
        const std::size_t sheet = stored_.size() % sheets_.size();
        for (int y = 0; y < picture.height(); ++y) std::ranges::copy(picture.row(y), &sheets_[sheet].at(left_, 3 + y));
        const Rect rect{static_cast<float>(left_), 3, static_cast<float>(picture.width()),
                        static_cast<float>(picture.height())};
        left_ += picture.width() + 2;
        return stored_.emplace_back(Stored{std::move(picture), sheet, rect});
    }

    int scale_;
    std::vector<Image> sheets_;
    std::vector<Stored> stored_;
    int left_ = 2;
};

}  // namespace kineo::test
