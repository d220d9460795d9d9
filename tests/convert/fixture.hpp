#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>

#include "kineo/convert/convert.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/io/memory_files.hpp"
#include "support/assets.hpp"

namespace kineo {

/// Files in memory, with two sheets in which every texel differs.
class ConvertFixture {
public:
    ConvertFixture() {
        for (const int blue : {0, 200}) {
            Image sheet{{8, 8}};
            for (int i = 0; i < 64; ++i) {
                sheet.pixels()[i] = {static_cast<std::uint8_t>(i * 4), 90, static_cast<std::uint8_t>(blue)};
            }
            builder.add_texture({blue == 0 ? "/game/art/hero.png" : "/game/art/b & \"c\".png", sheet.size()});
            files.add(builder.textures.back().path, *encode_png(sheet));
        }
        options.load.files = &files;
    }

    FrameDraft frame(Duration duration = std::chrono::milliseconds{125}, Rect rect = {0, 0, 4, 4}, Affine matrix = {},
                     int sheet = 0) {
        return {duration.flicks(), {{builder.add_region(static_cast<TextureId>(sheet), rect), matrix}}};
    }

    Result<Conversion> run(OutputFormat target, std::string_view output = "/game/out/hero.data") {
        options.format = target;
        return keep(convert(test::built(builder), output, options));
    }

    Result<Conversion> keep(Result<Conversion> conversion) {
        for (std::size_t i = 0; conversion && i < conversion->files.size(); ++i) {
            files.add(conversion->files[i].path, conversion->files[i].bytes);
        }
        return conversion;
    }

    [[nodiscard]] Asset read_back(const Result<Conversion>& conversion) const {
        if (!conversion) throw std::logic_error{to_string(conversion.diagnostics())};
        const Result<Asset> asset = load(conversion->files.back().path, options.load);
        if (!asset) throw std::logic_error{to_string(asset.diagnostics())};
        return *asset;
    }

    MemoryFiles files;
    AssetBuilder builder;
    ConvertOptions options;
};

class Convert : public testing::Test, public ConvertFixture {};

inline std::string messages(const Result<Conversion>& conversion) { return to_string(conversion.diagnostics()); }

inline std::vector<std::string> paths(const Result<Conversion>& conversion) {
    std::vector<std::string> all;
    for (std::size_t i = 0; conversion && i < conversion->files.size(); ++i) all.push_back(conversion->files[i].path);
    return all;
}

inline std::string text(const Result<Conversion>& conversion) {
    return conversion ? conversion->files.back().bytes : messages(conversion);
}

}  // namespace kineo
