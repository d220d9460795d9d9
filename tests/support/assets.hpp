#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "kineo/model/asset_builder.hpp"

namespace kineo::test {

inline Asset built(const AssetBuilder& builder) {
    const Result<Asset> asset = builder.build();
    if (!asset) throw std::logic_error{to_string(asset.diagnostics())};
    return *asset;
}

/// A frame with no parts, and an event for each letter of `events`.
inline FrameDraft timed(Duration duration, std::string_view events = "") {
    FrameDraft frame{duration.flicks()};
    for (const char name : events) frame.events.push_back({{name}, std::string{"payload of "} + name});
    return frame;
}

inline Asset asset_of(std::vector<ClipDraft> clips) { return built({.clips = std::move(clips)}); }

/// A texture with its pixels in memory.
inline Texture texture_of(std::string path, Size size, std::initializer_list<Color> pixels) {
    Image image{size, pixels.size() == 1 ? *pixels.begin() : transparent};
    std::copy(pixels.begin(), pixels.end(), image.pixels().begin());
    return {std::move(path), size, std::make_shared<const Image>(std::move(image))};
}

/// One clip of one frame, which shows `rect` with its top-left at the origin.
inline Asset still_of(Texture texture, Rect rect, const Paint& paint = {}) {
    AssetBuilder builder;
    const RegionId region = builder.add_region(builder.add_texture(std::move(texture)), rect);
    builder.clips.emplace_back().frames.emplace_back().parts.push_back({region, {}, paint});
    return built(builder);
}

}  // namespace kineo::test
