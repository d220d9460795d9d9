// Runs the manual's first program with no display, on a scripted clock and keyboard, and checks what it presents.
#if KINEO_SDL_VERSION == 2

#include <SDL.h>

#include <array>
#include <iostream>
#include <vector>

#include "docs/fixture.hpp"
#include "docs/pages.hpp"
#include "kineo/backends/sdl.hpp"

namespace first_program {
namespace {

constexpr kineo::Size window_size{640, 320};
constexpr Uint64 frame_ms = 100;

struct Script {
    std::vector<SDL_Scancode> key_for_frame;  ///< The window is closed after the last.
    std::vector<kineo::Image> presented;
    std::array<Uint8, SDL_NUM_SCANCODES> keys{};
};

Script& script() {
    static Script current;
    return current;
}

// Inside this namespace, these hide SDL's functions of the same names.
// NOLINTBEGIN(readability-identifier-naming)
constexpr auto SDL_GetTicks64 = [] { return script().presented.size() * frame_ms; };

constexpr auto SDL_GetKeyboardState = [](int* /*count*/) {
    script().keys = {};
    script().keys[script().key_for_frame.at(script().presented.size())] = 1;
    return script().keys.data();
};

constexpr auto SDL_RenderPresent = [](SDL_Renderer* screen) {
    kineo::Image& picture = script().presented.emplace_back(window_size);
    SDL_RenderReadPixels(screen, nullptr, SDL_PIXELFORMAT_RGBA32, picture.pixels().data(), 4 * window_size.width);
    SDL_Event quit{.type = SDL_QUIT};
    if (script().presented.size() == script().key_for_frame.size()) SDL_PushEvent(&quit);
};
// NOLINTEND(readability-identifier-naming)

#include "snippets/first-program-1.inc"

int run_with_keys(const std::vector<SDL_Scancode>& key_for_frame) {
    script() = {key_for_frame, {}};
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    return main(0, nullptr);
}

}  // namespace
}  // namespace first_program

namespace kineo::test {
namespace {

TEST_F(Manual, TheFirstProgramsHeroFollowsTheArrowKeys) {
    constexpr SDL_Scancode none = SDL_SCANCODE_UNKNOWN;
    constexpr SDL_Scancode right = SDL_SCANCODE_RIGHT;
    ASSERT_EQ(first_program::run_with_keys({none, right, right, SDL_SCANCODE_LEFT, none}), 0);

    const auto expected = [&](const char* clip, std::uint32_t frame, float x, bool facing_left) {
        list.clear();
        list.add(Pose{hero, clip, frame}, {.position = {x, 280}, .scale = {4, 4}, .flip_x = facing_left});
        Canvas canvas{first_program::window_size, {43, 36, 71}};
        show(Renderer{{.sampling = Sampling::nearest}}.render(list, canvas).diagnostics());
        return canvas.image();
    };
    const std::vector<Image>& presented = first_program::script().presented;
    ASSERT_EQ(presented.size(), 5);
    EXPECT_TRUE(presented[0] == expected("Idle", 0, 320, false));
    EXPECT_TRUE(presented[1] == expected("Walk", 1, 336, false));
    EXPECT_TRUE(presented[2] == expected("Walk", 2, 352, false));
    EXPECT_TRUE(presented[3] == expected("Walk", 3, 336, true));
    EXPECT_TRUE(presented[4] == expected("Idle", 0, 336, true));
    EXPECT_TRUE(presented[2] == *load_image((project_folder() / "docs/images/first-program.png").string()));
}

TEST_F(Manual, TheFirstProgramFailsWithoutItsArt) {
    for (const char* file : {"samples/hero.png", "samples/hero.achx"}) {
        std::filesystem::remove(file);
        EXPECT_EQ(first_program::run_with_keys({SDL_SCANCODE_UNKNOWN}), 1) << file;
    }
}

TEST(TheFirstProgram, IsShownAsItIsInTheExamples) {
    const std::string page = text_of(project_folder() / "docs/first-program.md");
    const std::filesystem::path example = project_folder() / "examples/first_program";
    EXPECT_THAT(page, testing::HasSubstr("```cpp\n" + text_of(example / "main.cpp") + "```"));
    EXPECT_THAT(page, testing::HasSubstr("```cmake\n" + text_of(example / "CMakeLists.txt") + "```"));
}

}  // namespace
}  // namespace kineo::test

#endif
