#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "kineo/image/image_file.hpp"
#include "kineo/io/memory_files.hpp"
#include "kineo/load/load.hpp"

namespace kineo::test {

inline std::string png(int width, int height) { return *encode_png(Image{{width, height}, white}); }

/// Loads from files in memory, among which is a 96 × 64 `sheet.png`.
class Loading : public ::testing::Test {
protected:
    using Lines = std::vector<std::string>;

    Loading() { files.add("sheet.png", png(96, 64)); }

    Result<Asset> load_text(const std::string& path, std::string text) {
        files.add(path, std::move(text));
        return load(path, options);
    }

    /// Fails the test on any diagnostic.
    Asset load_clean(const std::string& path, std::string text) {
        const Result<Asset> result = load_text(path, std::move(text));
        EXPECT_EQ(to_string(result.diagnostics()), "");
        return result ? *result : Asset{};
    }

    Lines messages(const std::string& path, std::string text) { return lines(load_text(path, std::move(text))); }

    static Lines lines(const Result<Asset>& result) {
        Lines all;
        for (const Diagnostic& diagnostic : result.diagnostics()) all.push_back(to_string(diagnostic));
        return all;
    }

    MemoryFiles files;
    LoadOptions options{.files = &files};
};

/// What `get` gives for each frame of a clip; nothing if there is no such clip.
template <class Get>
auto each_frame(const Asset& asset, ClipRef clip, Get get) {
    std::vector<decltype(get(Frame{}))> values;
    if (const ClipId id = asset.find(clip); id != ClipId::none) {
        for (const Frame& frame : asset.frames(asset.clip(id))) values.push_back(get(frame));
    }
    return values;
}

inline std::vector<Rect> rects(const Asset& asset, ClipRef clip) {
    return each_frame(asset, clip, [&](const Frame& frame) { return asset.region(asset.parts(frame)[0].region).rect; });
}

inline std::vector<Quad> quads(const Asset& asset, ClipRef clip) {
    return each_frame(asset, clip, [&](const Frame& frame) { return asset.quad(asset.parts(frame)[0]); });
}

inline std::vector<Flicks> durations(const Asset& asset, ClipRef clip) {
    return each_frame(asset, clip, [](const Frame& frame) { return frame.duration; });
}

/// Each frame's events, as `name` or `name=payload` with spaces between.
inline std::vector<std::string> events(const Asset& asset, ClipRef clip) {
    return each_frame(asset, clip, [&](const Frame& frame) {
        std::string text;
        for (const auto& [name, payload] : asset.events(frame)) {
            text.append(text.empty() ? "" : " ").append(name).append(payload.empty() ? "" : "=").append(payload);
        }
        return text;
    });
}

inline Quad box(float left, float top, float right, float bottom) {
    return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
}

inline std::string utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : u'\uFEFF' + std::u16string{text}) {
        const auto high = static_cast<char>(unit >> 8);
        const auto low = static_cast<char>(unit & 0xFF);
        bytes += {big_endian ? high : low, big_endian ? low : high};
    }
    return bytes;
}

}  // namespace kineo::test
