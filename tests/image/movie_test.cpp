#include "kineo/image/movie.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "image/playback.hpp"
#include "kineo/image/image_file.hpp"
#include "support/scratch_folder.hpp"

namespace kineo {
namespace {

using namespace std::chrono_literals;
using testing::Each;
using testing::ElementsAre;
using testing::Ge;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr Size canvas{12, 9};

struct Shot {
    Image image;
    Flicks duration;
};

constexpr std::uint8_t byte(int value) { return static_cast<std::uint8_t>(value); }

/// A small ring on a clear canvas. Its place and its colour tell its number.
Image ring(int number) {
    Image image{canvas};
    for (int i = 0; i < 9; ++i) {
        if (i != 4) image.at(number % 10 + i % 3, number % 7 + i / 3) = {byte(number), byte(number >> 8), byte(i)};
    }
    return image;
}

int number_of(const Image& image) {
    const Color color = *std::ranges::find(image.pixels(), 255, &Color::a);
    return color.g << 8 | color.r;
}

std::vector<int> numbers(const test::Playback& playback) {
    std::vector<int> found(playback.frames.size());
    std::ranges::transform(playback.frames, found.begin(), number_of);
    return found;
}

Image painted(Size size, Color (*color_at)(int x, int y)) {
    Image image{size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.at(x, y) = color_at(x, y);
    }
    return image;
}

class Movie : public testing::Test {
protected:
    [[nodiscard]] MovieWriter open(const std::string& name, Size size = canvas) const {
        return *MovieWriter::open(folder.path(name), *movie_format(name), size);
    }

    void write(const std::string& name, const std::vector<Shot>& shots) {
        MovieWriter writer = open(name, shots[0].image.size());
        for (const Shot& shot : shots) ASSERT_TRUE(writer.add(shot.image, shot.duration));
        const Result<void> finished = writer.finish();
        warnings = to_string(finished.diagnostics());
        ASSERT_TRUE(finished) << warnings;
    }

    test::Playback play(const std::string& name, const std::vector<Shot>& shots) {
        write(name, shots);
        return (name.ends_with(".gif") ? test::play_gif : test::play_webp)(folder.path(name));
    }

    [[nodiscard]] std::vector<std::string> names() const { return disk().list(folder.path()); }

    test::ScratchFolder folder;
    std::string warnings;
};

struct Format {
    const char* file;
    int tick_ms;
    int shortest_ms;
    int longest_ms;
};

void PrintTo(const Format& format, std::ostream* out) { *out << format.file; }

class Animated : public Movie, public testing::WithParamInterface<Format> {
protected:
    test::Playback play(const std::vector<Shot>& shots) { return Movie::play(GetParam().file, shots); }
};

INSTANTIATE_TEST_SUITE_P(Formats, Animated,
                         testing::Values(Format{"a.gif", 10, 20, 655'350}, Format{"a.webp", 1, 11, 16'777'215}));

TEST_P(Animated, LoopsAndLeavesNoGhosts) {
    const Image filled{canvas, white};
    const auto movie = play({{ring(1), 100ms}, {ring(2), 50ms}, {filled, 20ms}, {Image{canvas}, 30ms}, {ring(9), 1s}});
    EXPECT_TRUE(movie.frames == (std::vector{ring(1), ring(2), filled, Image{canvas}, ring(9)}));
    EXPECT_THAT(movie.milliseconds, ElementsAre(100, 50, 20, 30, 1000));
    EXPECT_TRUE(movie.loops_for_ever);
    EXPECT_EQ(warnings, "");
}

TEST_P(Animated, NeverDriftsAtAnyRate) {
    for (const int fps : {7, 24, 30, 50, 60, 90, 144, 1000}) {
        SCOPED_TRACE(fps);
        std::vector<Shot> shots(fps);
        for (int i = 0; i < fps; ++i) shots[i] = {ring(i), Flicks{1s} / fps};
        const auto movie = play(shots);
        EXPECT_THAT(movie.milliseconds, Each(Ge(GetParam().shortest_ms)));
        EXPECT_EQ(std::reduce(movie.milliseconds.begin(), movie.milliseconds.end()), 1000);

        int start = 0;
        for (std::size_t i = 0; i < movie.frames.size(); start += movie.milliseconds[i++]) {
            EXPECT_NEAR(start, number_of(movie.frames[i]) * 1000.0 / fps, GetParam().tick_ms / 2.0);
        }
        const std::size_t left_out = shots.size() - movie.frames.size();
        EXPECT_EQ(left_out == 0, fps * GetParam().shortest_ms <= 1000);
        if (left_out > 0) EXPECT_THAT(warnings, HasSubstr(": " + std::to_string(left_out) + " frames were left out"));
    }
}

TEST_P(Animated, MergesEqualFramesWithoutMovingTheChanges) {
    std::vector<Shot> shots(120);
    for (int i = 0; i < 120; ++i) shots[i] = {ring(i / 24), Flicks{1s} / 240};
    const auto movie = play(shots);
    EXPECT_THAT(numbers(movie), ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(movie.milliseconds, Each(100));
    EXPECT_EQ(warnings, "");
}

TEST_P(Animated, GivesTheTimeOfShortFramesToTheirNeighbours) {
    const auto movie = play({{ring(1), 2ms}, {ring(2), 98ms}, {ring(3), 4ms}, {ring(2), 96ms}, {ring(4), 10ms}});
    ASSERT_THAT(numbers(movie), ElementsAre(2));
    EXPECT_THAT(warnings, HasSubstr("3 frames were left out"));

    const auto longer = play({{ring(1), 100ms}, {ring(2), 0ms}, {ring(3), 100ms}, {ring(4), 10ms}});
    EXPECT_THAT(numbers(longer), ElementsAre(1, 3));
    EXPECT_THAT(longer.milliseconds, ElementsAre(100, 110));
    EXPECT_THAT(warnings, HasSubstr("1 frame was left out"));
}

TEST_P(Animated, SplitsADelayTooLongToState) {
    const int longest = GetParam().longest_ms;
    const int too_long = longest + GetParam().tick_ms;
    const auto movie = play({{ring(1), longest * 1ms}, {ring(2), too_long * 1ms}});
    EXPECT_TRUE(movie.frames == (std::vector{ring(1), ring(2), ring(2)}));
    EXPECT_THAT(movie.milliseconds, ElementsAre(longest, too_long / 2, too_long / 2));
}

TEST_P(Animated, OneFrameOrNoTimeStillMakesAFile) {
    EXPECT_TRUE(play({{ring(1), 1s}}).frames == std::vector{ring(1)});
    EXPECT_TRUE(play({{ring(2), 0s}, {ring(3), 0s}}).frames == std::vector{ring(2)});
    EXPECT_TRUE(play({{Image{{1, 1}}, 0s}}).frames == (std::vector{Image{{1, 1}}}));
}

TEST_F(Movie, GifStoresOnlyWhatAFrameCoversAndCutsAlphaAtHalf) {
    Image faint = ring(5);
    faint.at(0, 0) = {9, 9, 9, 127};
    faint.at(5, 5).a = 128;
    const auto movie = play("a.gif", {{faint, 1s}});
    EXPECT_TRUE(movie.frames == std::vector{ring(5)});
    EXPECT_THAT(movie.stored_sizes, ElementsAre(Size{3, 3}));
    EXPECT_THAT(warnings, HasSubstr("half-clear"));
}

TEST_F(Movie, GifStoresOnlyWhatChangesBetweenOpaqueFrames) {
    std::vector<Image> frames(5, Image{canvas, white});
    for (int i = 0; i < 5; ++i) frames[i].at(i, 0) = {255, 0, 0};
    frames[3].at(5, 5) = transparent;
    const auto movie =
        play("a.gif", {{frames[0], 1s}, {frames[1], 1s}, {frames[2], 1s}, {frames[3], 1s}, {frames[4], 1s}});
    EXPECT_TRUE(movie.frames == frames);
    EXPECT_EQ(movie.stored_sizes[1], (Size{2, 1}));
}

TEST_F(Movie, GifKeepsColoursThatFit) {
    const Image all = painted({16, 16}, [](int x, int y) { return Color{byte(x), byte(y), 7}; });
    Image one_clear = all;
    one_clear.at(3, 3) = transparent;
    EXPECT_TRUE(play("a.gif", {{all, 1s}, {one_clear, 1s}}).frames == (std::vector{all, one_clear}));
    EXPECT_EQ(warnings, "");
}

TEST_F(Movie, GifComesCloseToColoursThatDoNotFitAndKeepsFlatAreas) {
    const Image image = painted({128, 160}, [](int x, int y) {
        if (y < 128) return Color{byte(2 * x), byte(2 * y), byte(x + y)};
        return x < 64 ? Color{33, 77, 55} : transparent;
    });
    const auto movie = play("a.gif", {{image, 1s}});
    ASSERT_EQ(movie.frames.size(), 1);
    EXPECT_THAT(warnings, HasSubstr("256"));

    double squared_error = 0;
    for (int i = 0; i < 128 * 128; ++i) {
        for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
            const int error = movie.frames[0].pixels()[i].*channel - image.pixels()[i].*channel;
            squared_error += error * error;
        }
    }
    // An even grid of 16 by 16 colours would leave 52.5 a pixel.
    EXPECT_LT(squared_error / (128 * 128), 60);
    EXPECT_TRUE(std::ranges::equal(movie.frames[0].row(140), image.row(140)));
}

TEST_F(Movie, WebpKeepsEveryValueAndStoresOnlyChanges) {
    const Image first =
        painted({40, 30}, [](int x, int y) { return Color{byte(x * 37), byte(y * x), byte(y * 91), byte(x * y * 5)}; });
    Image second = first;
    second.at(7, 5) = {1, 2, 3, 0};
    second.at(9, 6) = {4, 5, 6, 77};
    const auto movie = play("a.webp", {{first, 1s}, {second, 1s}});
    EXPECT_TRUE(movie.frames == (std::vector{first, second}));
    EXPECT_THAT(movie.stored_sizes, ElementsAre(Size{40, 30}, Size{4, 3}));
    EXPECT_EQ(warnings, "");
}

TEST_F(Movie, NumberedPngsHoldEveryFrame) {
    write("walk.png", {{ring(1), 1s}, {ring(1), 0s}, {ring(2), 1ms}});
    EXPECT_THAT(names(), UnorderedElementsAre("walk_0000.png", "walk_0001.png", "walk_0002.png"));
    EXPECT_TRUE(*load_image(folder.path("walk_0002.png")) == ring(2));
    EXPECT_EQ(warnings, "");

    write("walk.png", {{ring(1), 1s}});
    EXPECT_THAT(warnings, HasSubstr("walk_0001.png: warning: this file was already there"));
}

TEST_F(Movie, NumberedPngsFillTheLastMarksOfTheName) {
    write("c#/a#-##.PNG", {{ring(1), 1s}});
    write("c#/b.png", {{ring(1), 1s}});
    EXPECT_THAT(disk().list(folder.path("c#")), UnorderedElementsAre("a#-00.PNG", "b_0000.png"));
    write("#.png", std::vector<Shot>(11, {ring(1), 1s}));
    EXPECT_THAT(names(), testing::IsSupersetOf({"0.png", "9.png", "10.png"}));
}

TEST_F(Movie, NothingChangesBeforeFinish) {
    const std::string earlier = folder.write("a_0000.png", "old");
    for (const char* name : {"a.png", "a.gif", "a.webp", "new/b.png"}) {
        MovieWriter writer = open(name);
        for (int i = 0; i < 4; ++i) ASSERT_TRUE(writer.add(ring(i), 1s));
        EXPECT_EQ(*read_file(earlier), "old");
    }
    EXPECT_THAT(names(), ElementsAre("a_0000.png"));
}

TEST_F(Movie, ABadFrameFailsTheWholeMovie) {
    const auto expect_refused = [&](const Shot& shot, const char* reason) {
        for (const char* name : {"a.png", "a.gif", "a.webp"}) {
            MovieWriter writer = open(name);
            ASSERT_TRUE(writer.add(ring(1), 1s));
            EXPECT_THAT(to_string(writer.add(shot.image, shot.duration).diagnostics()), HasSubstr(reason));
            EXPECT_FALSE(writer.add(ring(1), 1s));
            EXPECT_FALSE(writer.finish());
        }
    };
    expect_refused({Image{{3, 4}}, 1s}, "3 x 4 pixels in a movie of 12 x 9");
    expect_refused({ring(2), -1s}, "-1 seconds");
    expect_refused({ring(2), Flicks::max()}, "longer than 30 days");
    EXPECT_THAT(to_string(open("a.gif").finish().diagnostics()), HasSubstr("no frames"));
    EXPECT_THAT(names(), IsEmpty());
}

TEST_F(Movie, SaysWhereEachFrameGoes) {
    EXPECT_EQ(open("a.gif").path_of(7), folder.path("a.gif"));
    EXPECT_EQ(open("#/a.b.png").path_of(7), folder.path("#/a.b_0007.png"));
    EXPECT_EQ(open("##.png").path_of(123), folder.path("123.png"));
    EXPECT_EQ(open("#-##x.png").path_of(7), folder.path("#-07x.png"));
}

TEST_F(Movie, RefusesMoreFramesThanTheLimit) {
    MovieWriter writer = *MovieWriter::open(folder.path("a.png"), MovieFormat::pngs, canvas, {.movie_frames = 2});
    ASSERT_TRUE(writer.add(ring(1), 0.1) && writer.add(ring(2), 0.1));
    EXPECT_THAT(to_string(writer.add(ring(3), 0.1).diagnostics()), HasSubstr("the limit movie_frames=2"));
    EXPECT_THAT(names(), IsEmpty());
}

TEST_F(Movie, ReportsAPathThatCannotBeWritten) {
    folder.write("file", "");
    MovieWriter gif = open("file/a.gif");
    ASSERT_TRUE(gif.add(ring(1), 1s));
    EXPECT_THAT(to_string(gif.finish().diagnostics()), HasSubstr("file/a.gif: error: cannot write"));
    EXPECT_THAT(to_string(open("file/a.png").add(ring(1), 1s).diagnostics()), HasSubstr("a_0000.png: error"));
}

TEST_F(Movie, RefusesSizesThatTheFormatCannotHold) {
    EXPECT_EQ(play("a.webp", {{Image{{16'383, 1}, white}, 1s}}).frames.size(), 1);
    EXPECT_EQ(play("a.gif", {{Image{{65'535, 1}, white}, 1s}}).frames.size(), 1);
    EXPECT_EQ(MovieWriter::open("a", MovieFormat::webp, {1, 16'384}).diagnostics()[0].cause, Cause::over_limit);
    EXPECT_EQ(MovieWriter::open("a", MovieFormat::gif, {65'536, 1}).diagnostics()[0].cause, Cause::over_limit);
    EXPECT_FALSE(MovieWriter::open("a", MovieFormat::pngs, {0, 5}));
}

TEST(MovieFormats, GoByTheExtension) {
    EXPECT_EQ(movie_format("a.b/c.GIF"), MovieFormat::gif);
    EXPECT_EQ(movie_format("c.WebP"), MovieFormat::webp);
    EXPECT_EQ(movie_format("c-##.png"), MovieFormat::pngs);
    for (const char* path : {"", "gif", "a.gif/b", "a.gifs", "a.jpg"}) EXPECT_FALSE(movie_format(path)) << path;
}

TEST(MovieOptions, AMovieCanPlayOnceAndReplacesOnlyItsOwn) {
    const test::ScratchFolder folder;
    const auto write = [&](const std::string& name, const MovieOptions& options) {
        Result<MovieWriter> movie =
            MovieWriter::open(folder.path(name), movie_format(name).value_or(MovieFormat::gif), canvas, {}, options);
        return movie->add(ring(1), 100ms) && movie->add(ring(2), 100ms) && movie->finish();
    };
    for (const std::string name : {"a.gif", "a.webp"}) {
        const auto play = name == "a.gif" ? test::play_gif : test::play_webp;
        folder.write(name, "somebody's");
        EXPECT_FALSE(write(name, {.replace = Replace::marked}));
        EXPECT_EQ(*read_file(folder.path(name)), "somebody's");
        ASSERT_TRUE(write(name, {}));
        EXPECT_TRUE(play(folder.path(name)).loops_for_ever);
        ASSERT_TRUE(write(name, {.loop = false, .replace = Replace::marked}));
        EXPECT_FALSE(play(folder.path(name)).loops_for_ever);
        EXPECT_THAT(numbers(play(folder.path(name))), ElementsAre(1, 2));
    }
}

}  // namespace
}  // namespace kineo
