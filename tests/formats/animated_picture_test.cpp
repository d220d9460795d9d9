#include <zlib.h>

#include "kineo/image/movie.hpp"
#include "support/animated_pictures.hpp"
#include "support/loading.hpp"
#include "support/scratch_folder.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

class AnimatedPictures : public Loading {
protected:
    static constexpr Color pure_red{255, 0, 0};
    static constexpr Color pure_green{0, 255, 0};
    static constexpr Color pure_blue{0, 0, 255};

    static std::vector<Image> pictures(const Asset& asset) {
        const Rect whole = asset.clips()[0].box;
        return each_frame(asset, ClipId{0}, [&](const Frame& frame) {
            Image image{{static_cast<int>(whole.width), static_cast<int>(whole.height)}};
            for (const Part& part : asset.parts(frame)) {
                const auto& [texture, rect] = asset.region(part.region);
                const Image& sheet = *asset.texture(texture).pixels;
                for (int y = 0; y < static_cast<int>(rect.height); ++y) {
                    for (int x = 0; x < static_cast<int>(rect.width); ++x) {
                        image.at(x + static_cast<int>(part.matrix.tx), y + static_cast<int>(part.matrix.ty)) =
                            sheet.at(x + static_cast<int>(rect.x), y + static_cast<int>(rect.y));
                    }
                }
            }
            return image;
        });
    }

    /// Each frame, in the letters of `GifFrame::pixels`.
    static Lines letters(const Asset& asset) {
        Lines frames;
        for (const Image& image : pictures(asset)) {
            std::string& text = frames.emplace_back();
            for (const Color pixel : image.pixels()) {
                text += pixel.a == 0          ? '.'
                        : pixel == pure_red   ? 'r'
                        : pixel == pure_green ? 'g'
                        : pixel == pure_blue  ? 'b'
                                              : '?';
            }
        }
        return frames;
    }

    struct PngFrame {
        std::vector<Color> row;
        std::size_t left = 0;
        std::size_t disposal = 0;
        std::size_t blends = 0;
        std::size_t ticks = 1;
        std::size_t per_second = 30;
    };

    static std::string number(std::size_t value, int bytes = 4) {
        const std::string reversed = low_byte_first(value, bytes);
        return {reversed.rbegin(), reversed.rend()};
    }

    static std::string chunk(const std::string& type, const std::string& data) {
        const std::string body = type + data;
        return number(data.size()) + body +
               number(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
    }

    static std::string deflated(const std::vector<Color>& row) {
        const std::string raw = '\0' + std::string{reinterpret_cast<const char*>(row.data()), 4 * row.size()};
        std::string out(raw.size() + 64, '\0');
        uLongf length = out.size();
        compress(reinterpret_cast<Bytef*>(out.data()), &length, reinterpret_cast<const Bytef*>(raw.data()), raw.size());
        return out.substr(0, length);
    }

    /// 2 × 1 pixels. With a `still`, that is the picture for programs that play no animation.
    static std::string apng(const std::vector<PngFrame>& frames, std::size_t plays = 0,
                            const std::vector<Color>& still = {}, std::size_t further_frames = 0) {
        std::string bytes =
            png(2, 1).substr(0, 33) + chunk("acTL", number(frames.size() + further_frames) + number(plays));
        if (!still.empty()) bytes += chunk("IDAT", deflated(still));
        std::size_t sequence = 0;
        for (const PngFrame& frame : frames) {
            bytes += chunk("fcTL", number(sequence++) + number(frame.row.size()) + number(1) + number(frame.left) +
                                       number(0) + number(frame.ticks, 2) + number(frame.per_second, 2) +
                                       number(frame.disposal, 1) + number(frame.blends, 1));
            const bool is_still = still.empty() && sequence == 1;
            bytes +=
                is_still ? chunk("IDAT", deflated(frame.row)) : chunk("fdAT", number(sequence++) + deflated(frame.row));
        }
        return bytes + chunk("IEND", "");
    }

    static std::string webp(bool loop) {
        const ScratchFolder folder;
        Result<MovieWriter> movie =
            MovieWriter::open(folder.path("a.webp"), MovieFormat::webp, {2, 1}, {}, {.loop = loop});
        Image second{{2, 1}, pure_red};
        second.at(1, 0) = transparent;
        EXPECT_TRUE(movie->add(Image{{2, 1}, pure_red}, 40ms) && movie->add(second, 70ms) && movie->finish());
        return *read_file(folder.path("a.webp"));
    }

    const PngFrame red_row{{pure_red, pure_red}};
    const PngFrame green_dot{{pure_green}};
};

TEST_F(AnimatedPictures, AGifIsOneClipWithItsTimes) {
    const Asset asset = load_clean(
        "fire.gif", gif(2, 1, {{"rr"}, {.pixels = ".g", .centiseconds = 2}, {.pixels = "b.", .centiseconds = 1}}));
    EXPECT_EQ(asset.format(), "Animated picture");
    EXPECT_THAT(letters(asset), ElementsAre("rr", "rg", "bg"));
    EXPECT_THAT(durations(asset, "fire"), ElementsAre(50ms, 20ms, 100ms));
    EXPECT_TRUE(asset.clips()[0].loop);
}

TEST_F(AnimatedPictures, AGifCountsThePassesAfterItsFirst) {
    for (const auto& [repeats, passes] : {std::pair{std::optional<int>{}, 1}, {1, 2}, {65535, 65535}}) {
        const Asset asset = load_clean("a.gif", gif(2, 1, {{"rr"}, {"gg"}}, repeats));
        EXPECT_FALSE(asset.clips()[0].loop);
        EXPECT_EQ(asset.clips()[0].repeat, passes);
    }
}

TEST_F(AnimatedPictures, AGifsFramesAreDisposedOf) {
    const auto after = [&](int disposal) {
        return letters(load_clean("a.gif", gif(3, 1, {{"rrr", 3}, {.pixels = "gg", .disposal = disposal}, {"b", 1}})));
    };
    EXPECT_THAT(after(0), ElementsAre("rrr", "ggr", "bgr"));
    EXPECT_THAT(after(2), ElementsAre("rrr", "ggr", "b.r"));
    EXPECT_THAT(after(3), ElementsAre("rrr", "ggr", "brr"));
}

TEST_F(AnimatedPictures, OddGifsPlayAsInABrowser) {
    // The first frame is larger than the screen, and the others stick out of it or miss it.
    const std::string outside =
        gif(1, 1, {{"rr"}, {"gbgb", 2, 1}, {.pixels = "b", .width = 1, .left = 9, .disposal = 2}, {".."}});
    EXPECT_THAT(letters(load_clean("a.gif", outside)), ElementsAre("rr", "rg", "rg", "rg"));
    EXPECT_THAT(letters(load_clean("a.gif", gif(1, 3, {{.pixels = "rgb", .width = 1, .interlaced = true}, {".", 1}}))),
                ElementsAre("rbg", "rbg"));
    EXPECT_THAT(letters(load_clean("a.gif", gif(2, 1, {{".."}, {".."}}))), ElementsAre("..", ".."));
    const std::string whole = two_frame_gif();
    EXPECT_THAT(letters(load_clean("a.gif", whole.substr(0, whole.size() - 1))), ElementsAre("rr", "gb"));
}

TEST_F(AnimatedPictures, AStillGifIsAPictureAndATexture) {
    EXPECT_EQ(load_clean("a.gif", gif(2, 1, {{"r."}})).format(), "Picture");
    const Image image = *load_image("a.gif", files);
    EXPECT_THAT(std::vector(image.pixels().begin(), image.pixels().end()), ElementsAre(pure_red, transparent));

    const std::string sheet =
        R"(<TextureAtlas imagePath="a.gif"><SubTexture name="a" width="1" height="1"/></TextureAtlas>)";
    EXPECT_EQ(load_clean("s.xml", sheet).textures()[0].size, (Size{2, 1}));
    for (const std::string& bytes : {two_frame_gif(), apng({red_row, green_dot}), webp(true)}) {
        files.add("a.gif", bytes);
        EXPECT_THAT(messages("s.xml", sheet), ElementsAre(HasSubstr(R"(warning: image "a.gif" is animated)")));
        EXPECT_TRUE(*load_image("a.gif", files) == (Image{{2, 1}, pure_red}));
    }
}

TEST_F(AnimatedPictures, AnApngGivesAllItsFrames) {
    const Asset asset =
        load_clean("a.png", apng({red_row, {.row = {pure_green}, .left = 1, .ticks = 7, .per_second = 0}}, 3));
    EXPECT_THAT(letters(asset), ElementsAre("rr", "rg"));
    EXPECT_THAT(durations(asset, "a"), ElementsAre(Flicks{1s} / 30, 70ms));
    EXPECT_FALSE(asset.clips()[0].loop);
    EXPECT_EQ(asset.clips()[0].repeat, 3);

    EXPECT_THAT(letters(load_clean("a.png", apng({green_dot}, 0, {pure_blue, pure_blue}))), ElementsAre("g."));
    EXPECT_EQ(load_clean("a.png", apng({red_row})).format(), "Picture");
}

TEST_F(AnimatedPictures, AnApngsFramesAreDisposedOfAndBlended) {
    const auto after = [&](std::size_t disposal) {
        return letters(load_clean("a.png", apng({red_row, {{pure_green}, 0, disposal}, {{pure_blue}, 1}}))).back();
    };
    EXPECT_THAT((Lines{after(0), after(1), after(2)}), ElementsAre("gb", ".b", "rb"));

    constexpr Color faint_blue{0, 0, 255, 51};
    const auto drawn = [&](std::size_t blends) {
        return pictures(load_clean("a.png", apng({red_row, {.row = {faint_blue}, .blends = blends}})))[1].at(0, 0);
    };
    EXPECT_EQ(drawn(0), faint_blue);
    EXPECT_EQ(drawn(1), (Color{204, 0, 51}));
}

TEST_F(AnimatedPictures, AWebpGivesAllItsFrames) {
    const Asset asset = load_clean("a.webp", webp(true));
    EXPECT_THAT(letters(asset), ElementsAre("rr", "r."));
    EXPECT_THAT(durations(asset, "a"), ElementsAre(40ms, 70ms));
    EXPECT_TRUE(asset.clips()[0].loop);
    EXPECT_FALSE(load_clean("a.webp", webp(false)).clips()[0].loop);
}

TEST_F(AnimatedPictures, DamageIsAnError) {
    const auto expect_error = [&](const std::string& bytes, const char* message) {
        EXPECT_THAT(messages("a", bytes), ElementsAre(AllOf(HasSubstr("a: error: "), HasSubstr(message))));
    };
    const std::string good = apng({red_row, green_dot});
    for (const std::string& bytes : {two_frame_gif(), good, webp(true)})
        expect_error(bytes.substr(0, bytes.size() - 4), "cut short");
    expect_error(gif(2, 1, {}), "it has no frame");
    expect_error(apng({red_row, {{pure_green}, 2}}), "frame 1 is not a part of the picture");
    expect_error(apng({red_row, {{pure_green}, 0, 3}}), "frame 1 has an unknown way of disposal");
    expect_error(apng({red_row, green_dot}, 0, {}, 1), "it has 2 frames, but says that it has 3");
    std::string flipped = good;
    flipped[good.find("fdAT") + 10] ^= 1;
    expect_error(flipped, R"(a chunk "fdAT" is damaged)");
    expect_error(std::string{good}.erase(good.rfind("fcTL") - 4, 38), "out of order");
}

TEST_F(AnimatedPictures, FramesCountAgainstTheLimits) {
    options.limits.image_pixels = 100;
    EXPECT_TRUE(load_text("a.gif", gif(10, 10, std::vector<GifFrame>(4, {"rr"}))));
    EXPECT_THAT(messages("a.gif", gif(10, 10, std::vector<GifFrame>(5, {"rr"}))),
                ElementsAre(HasSubstr("more than 4 times the limit image_pixels=100")));
    // What lies outside the picture has to be decoded too.
    options.limits.image_pixels = 2;
    EXPECT_THAT(messages("a.gif", gif(2, 1, {{"rr"}, {"rrrrrrrr"}})), ElementsAre(HasSubstr("image_pixels=2")));

    options.limits = {.frames = 1};
    for (const std::string& bytes : {two_frame_gif(), apng({red_row, green_dot}), webp(true)})
        EXPECT_THAT(messages("a", bytes), ElementsAre(HasSubstr("the limit frames=1")));
}

}  // namespace
}  // namespace kineo::test
