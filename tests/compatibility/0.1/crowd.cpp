// 100,000 sprites walk in one World, each on its own clock, with the time that a frame takes on screen. For SDL2.
// Usage: crowd SAMPLES_FOLDER [SPRITES [FRAMES]]
#include <SDL.h>

#include <array>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <kineo/backends/sdl.hpp>
#include <kineo/kineo.hpp>
#include <limits>
#include <random>
#include <sstream>
#include <utility>

namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr kineo::Size window_size{1280, 720};
constexpr float horizon = 130;
constexpr float margin = 50;  ///< Beside the window, where a walker leaves one side for the other unseen.
constexpr float lap = window_size.width + 2 * margin;

class Crowd {
public:
    /// From the horizon forwards. Most are far away, so the time goes on sprites and not on filling pixels.
    Crowd(const kineo::Asset& hero, int count) {
        std::minstd_rand random{std::random_device{}()};
        const auto between = [&](float low, float high) { return std::uniform_real_distribution{low, high}(random); };
        world_.reserve(count);
        for (int i = 0; i < count; ++i) {
            const float behind = 1 - static_cast<float>(i) / static_cast<float>(count);
            const float scale = 1.4F / (1 + 24 * std::sqrt(behind));
            const float pace = between(0.7F, 1.3F);
            const bool leftwards = between(0, 1) < 0.5F;
            const auto shade = [&] { return static_cast<std::uint8_t>(between(130, 255)); };
            positions_.push_back({between(0, lap) - margin, horizon + scale * 480});
            velocities_.push_back((leftwards ? -40.0F : 40.0F) * pace * scale);
            sprites_.push_back(world_.add(hero, {.clip = "Walk",
                                                 .speed = pace,
                                                 .scale = {scale, scale},
                                                 .flip_x = leftwards,
                                                 .tint = {shade(), shade(), shade()}}));
            world_.seek(sprites_.back(), between(0, 1));
        }
    }

    void advance(float seconds) {
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            float& x = positions_[i].x;
            x += velocities_[i] * seconds;
            if (x < -margin) x += lap;
            if (x > lap - margin) x -= lap;
        }
        world_.set_positions(sprites_, positions_);
        world_.advance(seconds);
    }

    void draw(kineo::DrawList& list) { world_.draw(list); }

private:
    kineo::World world_;
    std::vector<kineo::SpriteId> sprites_;
    std::vector<kineo::Vec2> positions_;
    std::vector<float> velocities_;
};

/// SDL2 has no text, so here are the few letters needed: five rows of three dots, an octal digit for each row.
void draw_text(SDL_Renderer* screen, std::string_view text, int left, int top, int dot) {
    constexpr std::string_view letters = "0123456789.ACDEFIKLMPRST";
    constexpr std::array glyphs{075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111,
                                075757, 075717, 000002, 025755, 034443, 065556, 074647, 074644,
                                072227, 055655, 044447, 057755, 065644, 065655, 034216, 072222};
    for (const char letter : text) {
        const std::size_t index = letters.find(letter);
        for (int i = 0; index != std::string_view::npos && i < 15; ++i) {
            const SDL_Rect square{left + i % 3 * dot, top + i / 3 * dot, dot, dot};
            if ((glyphs[index] >> (14 - i) & 1) != 0) SDL_RenderFillRect(screen, &square);
        }
        left += 4 * dot;
    }
}

/// Times the stages of each frame, and averages them so that they can be read.
class FrameTimes {
public:
    enum Stage : std::uint8_t { tick, list, sdl };

    void end(Stage stage) {
        const Clock::time_point now = Clock::now();
        sums_[stage] += now - std::exchange(last_, now);
        if (stage != sdl) return;
        ++frames_;
        const Milliseconds all = sums_[tick] + sums_[list] + sums_[sdl];
        if (all.count() < 500 && !caption_.empty()) return;

        std::ostringstream text;
        text << std::fixed << std::setprecision(2) << "FRAME " << all.count() / frames_ << " MS   TICK "
             << sums_[tick].count() / frames_ << "   LIST " << sums_[list].count() / frames_ << "   SDL "
             << sums_[sdl].count() / frames_;
        caption_ = text.str();
        sums_ = {};
        frames_ = 0;
    }

    [[nodiscard]] const std::string& caption() const { return caption_; }

private:
    Clock::time_point last_ = Clock::now();
    std::array<Milliseconds, 3> sums_{};
    int frames_ = 0;
    std::string caption_;
};

bool run(SDL_Renderer* screen, const kineo::Asset& hero, int count, int frames) {
    Crowd crowd{hero, count};
    kineo::sdl::Renderer renderer{screen};
    kineo::DrawList list;
    FrameTimes times;
    Clock::time_point last = Clock::now();
    for (; frames > 0 && !SDL_QuitRequested(); --frames) {
        const Clock::time_point now = Clock::now();
        crowd.advance(std::chrono::duration<float>{now - std::exchange(last, now)}.count());
        times.end(FrameTimes::tick);

        list.clear();
        crowd.draw(list);
        times.end(FrameTimes::list);

        SDL_SetRenderDrawColor(screen, 43, 36, 71, 255);
        SDL_RenderClear(screen);
        const kineo::Result<void> drawn = renderer.render(list);
        std::cerr << to_string(drawn.diagnostics());
        if (!drawn) return false;
        SDL_SetRenderDrawColor(screen, 255, 236, 200, 255);
        draw_text(screen, std::to_string(list.quad_count()) + " SPRITES", 24, 24, 8);
        draw_text(screen, times.caption(), 24, 84, 5);
        SDL_RenderPresent(screen);
        times.end(FrameTimes::sdl);
    }
    std::cout << times.caption() << '\n';
    return std::cmp_equal(list.quad_count(), count);
}

}  // namespace

int main(int argc, char** argv) {
    const auto hero = kineo::load(std::string{argc > 1 ? argv[1] : "samples"} + "/hero.achx");
    const int count = argc > 2 ? SDL_atoi(argv[2]) : 100'000;
    const int frames = argc > 3 ? SDL_atoi(argv[3]) : std::numeric_limits<int>::max();
    std::cerr << to_string(hero.diagnostics());
    if (count <= 0 || frames <= 0) std::cerr << "SPRITES and FRAMES must be numbers above 0\n";
    if (!hero || count <= 0 || frames <= 0) return 1;

    SDL_Window* window = nullptr;
    SDL_Renderer* screen = nullptr;
    if (SDL_CreateWindowAndRenderer(window_size.width, window_size.height, 0, &window, &screen) != 0) {
        std::cerr << SDL_GetError() << '\n';
        return 1;
    }
    const bool all_drawn = run(screen, *hero, count, frames);
    SDL_DestroyRenderer(screen);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return all_drawn ? 0 : 1;
}
