#pragma once

#include <memory>
#include <vector>

#include "render/gl/api.hpp"
#include "render/pixel_space.hpp"

namespace kineo::detail::opengl {

enum class Depth : bool {
    bytes,  ///< What quads are drawn on.
    /// What filters and effects work on: 0..1 in 16-bit integers, as OpenGL ES 3.0 cannot draw on floats.
    fine,
};

/// Pixels that can be drawn on.
struct Storage {
    Object pixels;  ///< A texture in the format of a `Depth`; in any other, a renderbuffer.
    Object framebuffer;
    Size size;
    Enum format;
    int idle_renders = 0;
};

/// The first `size` pixels of a storage, top row first. Copies share them. False if it could not be had, and then so
/// is all that is made from it.
struct Picture {
    std::shared_ptr<const Storage> storage{};
    Size size{};

    explicit operator bool() const { return storage != nullptr; }
    [[nodiscard]] Name texture() const { return storage->pixels.name(); }
    [[nodiscard]] Name framebuffer() const { return storage->framebuffer.name(); }
};

/// Keeps storage from one layer and one frame to the next.
class PicturePool {
public:
    explicit PicturePool(const Api& gl) : gl_{gl} {}

    /// Its pixels are arbitrary. It may change which framebuffer is bound for drawing.
    [[nodiscard]] Picture take(Size size, Depth depth, Diagnostics& diagnostics);
    /// The same in any internal format. Unless that is a `Depth`'s, it can only be copied to and from.
    [[nodiscard]] Picture take(Size size, Enum format, Diagnostics& diagnostics);
    /// Once a render: frees what has long been of no use.
    void age();

private:
    [[nodiscard]] std::shared_ptr<Storage> allocate(Size size, Enum format) const;
    /// These two give it to the framebuffer that is bound for drawing.
    [[nodiscard]] Object attach_texture(Size size, Enum format) const;
    [[nodiscard]] Object attach_renderbuffer(Size size, Enum format) const;

    const Api& gl_;
    std::vector<std::shared_ptr<Storage>> stored_;  ///< Each is free while no picture shares it.
};

}  // namespace kineo::detail::opengl
