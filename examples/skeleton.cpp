// A skeleton that walks with the arrow keys, jumps with the space bar, and points its wand at the mouse. For SDL2.
// Usage: skeleton SAMPLES_FOLDER [--test]
#include <SDL.h>

#include <cmath>
#include <iostream>
#include <kineo/backends/sdl.hpp>
#include <kineo/kineo.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace {

constexpr float walk_speed = 160;  ///< Pixels a second: the speed at which the feet of Walk move back.
constexpr kineo::Vec2 start{300, 420};

struct Input {
    int direction = 0;
    bool jump = false;
    kineo::Vec2 mouse{};
};

class Fox {
public:
    explicit Fox(const kineo::Asset& asset) : player_{asset}, target_{asset.skeleton()->find_bone("target")} {
        player_.play("Aim",
                     {.track = 1, .fade = 0.3});  // Turns on the IK of the arm and the head, over any other clip.
    }

    void advance(const Input& input, float dt) {
        // He faces the mouse, so he may be walking backwards.
        facing_ = input.mouse.x < position_.x ? -1 : 1;
        const float step = static_cast<float>(input.direction) * walk_speed * dt;
        position_.x += step;

        const bool jumping = player_.clip_name() == "Jump" && !player_.finished();
        if (!jumping && input.jump) {
            player_.play("Jump", {.fade = 0.1, .restart = true});
        } else if (!jumping) {
            player_.play(input.direction != 0 ? "Walk" : "Idle", {.fade = 0.2, .backward = step * facing_ < 0});
        }

        // The skeleton's own space has its origin at his feet, and he faces right in it.
        const kineo::Vec2 mouse = mirror() * (input.mouse - position_);
        const auto aim = [&](kineo::SkeletonPose& edited) { kineo::move_bone(edited, target_, mouse); };
        player_.move_physics(mirror() * kineo::Vec2{step, 0});
        player_.advance(dt, aim);
        player_.pose(pose_, aim);
    }

    void draw(kineo::DrawList& list) const { list.add(pose_, {.position = position_, .flip_x = facing_ < 0}); }

    /// Where a bone is in the window.
    [[nodiscard]] kineo::Vec2 bone(std::string_view name) const {
        return position_ + mirror() * pose_[player_.asset().skeleton()->find_bone(name)] * kineo::Vec2{};
    }

    [[nodiscard]] const kineo::SkeletonPlayer& player() const { return player_; }

private:
    [[nodiscard]] kineo::Affine mirror() const { return kineo::Affine::scaling({facing_, 1}); }

    kineo::SkeletonPlayer player_;
    kineo::SkeletonPose pose_;
    kineo::BoneId target_;
    kineo::Vec2 position_ = start;
    float facing_ = 1;
};

class View {
public:
    explicit View(SDL_Renderer* screen) : screen_{screen}, renderer_{screen} {}

    bool show(const Fox& fox) {
        list_.clear();
        fox.draw(list_);
        SDL_SetRenderDrawColor(screen_, 84, 74, 128, 255);
        SDL_RenderClear(screen_);
        const kineo::Result<void> drawn = renderer_.render(list_);
        std::cerr << to_string(drawn.diagnostics());
        SDL_RenderPresent(screen_);
        return static_cast<bool>(drawn);
    }

private:
    SDL_Renderer* screen_;
    kineo::sdl::Renderer renderer_;
    kineo::DrawList list_;
};

Input read_input() {
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    SDL_Point mouse;
    SDL_GetMouseState(&mouse.x, &mouse.y);
    return {keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
            keys[SDL_SCANCODE_SPACE] != 0,
            {static_cast<float>(mouse.x), static_cast<float>(mouse.y)}};
}

bool play(SDL_Renderer* screen, Fox fox) {
    View view{screen};
    for (Uint64 last_ms = SDL_GetTicks64(); !SDL_QuitRequested();) {
        const Uint64 now_ms = SDL_GetTicks64();
        fox.advance(read_input(), static_cast<float>(now_ms - std::exchange(last_ms, now_ms)) / 1000);
        if (!view.show(fox)) return false;
    }
    return true;
}

/// Walks right for half a second with the mouse behind him, and then jumps.
bool test(SDL_Renderer* screen, Fox fox) {
    const kineo::Vec2 mouse{100, 200};
    fox.advance({.direction = 1, .mouse = mouse}, 0.1F);
    const bool began_to_fade = fox.player().fading();
    fox.advance({.direction = 1, .mouse = mouse}, 0.4F);
    const bool walks = began_to_fade && !fox.player().fading() && fox.player().clip_name() == "Walk";

    fox.advance({.jump = true, .mouse = mouse}, 0.5F);
    const bool jumps = fox.bone("near-foot").y < start.y - 80;
    const auto angle_to = [&](kineo::Vec2 point) {
        const kineo::Vec2 line = point - fox.bone("far-hand");
        return std::atan2(line.y, line.x);
    };
    const bool aims = std::abs(angle_to(fox.bone("tip")) - angle_to(mouse)) < 0.01F;

    std::cout << std::boolalpha << "walks: " << walks << ", jumps: " << jumps << ", aims: " << aims << '\n';
    return View{screen}.show(fox) && walks && jumps && aims;
}

}  // namespace

int main(int argc, char** argv) {
    const auto asset = kineo::load(std::string{argc > 1 ? argv[1] : "samples"} + "/fox-skeleton/fox.json");
    std::cerr << to_string(asset.diagnostics());
    if (!asset || asset->skeleton() == nullptr) return 1;

    SDL_Window* window = nullptr;
    SDL_Renderer* screen = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_CreateWindowAndRenderer(960, 480, 0, &window, &screen) != 0) {
        std::cerr << SDL_GetError() << '\n';
        return 1;
    }
    const bool testing = argc > 2 && std::string_view{argv[2]} == "--test";
    const bool ok = testing ? test(screen, Fox{*asset}) : play(screen, Fox{*asset});
    SDL_DestroyRenderer(screen);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return ok ? 0 : 1;
}
