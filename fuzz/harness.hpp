#pragma once

#include <string_view>

#include "kineo/load/document.hpp"
#include "kineo/render/renderer.hpp"

namespace kineo::fuzz {

/// Loads a file, then plays and draws it on a small canvas, as a game would. Throws `std::logic_error` if the library
/// breaks an invariant that no sanitizer checks.
class Harness {
public:
    explicit Harness(const LoadOptions& options);

    /// Returns whether it loaded. Textures stay cached between runs, except for `path` itself.
    bool run(std::string_view path);

private:
    bool run_pack(std::string_view path);
    void use(const Asset& asset);
    void use(const Tween& tween);
    void use(const TweenTable& table);
    void use(const Scene& scene);
    void use(const Graph& graph);
    void play(const Asset& asset, ClipId clip);
    void play_skeleton(const Asset& asset);
    void render(const DrawList& list);
    void decode_twice(std::string_view path) const;
    void edit_chains(std::string_view path) const;

    LoadOptions options_;
    Renderer renderer_;
    Asset figure_;  ///< The asset that tweens and graphs are applied to.
};

}  // namespace kineo::fuzz
