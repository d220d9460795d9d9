#pragma once

#include <string_view>

#include "kineo/load/document.hpp"
#include "kineo/render/renderer.hpp"

namespace kineo::fuzz {

/// Does with a file what a game would: loads it, and plays and draws whatever loads, on a small canvas.
/// Throws `std::logic_error` where the library breaks a promise that no sanitizer would notice.
class Trial {
public:
    explicit Trial(const LoadOptions& options);

    /// Whether it loaded. Textures are kept from run to run, but for `path` itself.
    bool run(std::string_view path);

private:
    void use(const Asset& asset);
    void use(const Tween& tween);
    void use(const TweenTable& table);
    void use(const Scene& scene);
    void use(const Graph& graph);
    void play(const Asset& asset, ClipId clip);
    void render(const DrawList& list);
    void decode_twice(std::string_view path) const;
    void edit_chains(std::string_view path) const;

    LoadOptions options_;
    Renderer renderer_;
    Asset figure_;  ///< What tweens move and graphs drive.
};

}  // namespace kineo::fuzz
