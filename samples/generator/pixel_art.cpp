#include "pixel_art.hpp"

#include <cmath>

namespace samples {
namespace {

const Ramp& ramp_at(const Piece& piece, Vec2 local) {
    const Ramp* ramp = &piece.ramp;
    for (const Marking& marking : piece.markings) {
        if (marking.area(local) < 0) ramp = &marking.ramp;
    }
    return *ramp;
}

}  // namespace

void Canvas::draw(const Piece& piece, const Affine& placement) {
    const Affine to_local = (Affine::translation(origin_) * placement).inverse().value_or(Affine{});
    const auto covers = [&](Vec2 p) { return piece.shape(to_local * p) < 0; };
    const auto borders = [&](Vec2 p) {
        return covers({p.x - 1, p.y}) || covers({p.x + 1, p.y}) || covers({p.x, p.y - 1}) || covers({p.x, p.y + 1});
    };
    const auto tone = [&](Vec2 p) {
        if (!covers(p - to_light * piece.roundness)) return &Ramp::shadow;
        return covers(p + to_light * 1.3F) ? &Ramp::base : &Ramp::light;
    };

    for (int y = 0; y < image_.height(); ++y) {
        for (int x = 0; x < image_.width(); ++x) {
            const Vec2 p{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            Color& pixel = image_.at(x, y);
            if (covers(p)) {
                pixel = ramp_at(piece, to_local * p).*tone(p);
            } else if (borders(p)) {
                pixel = pixel.a == 0 || pixel == ink ? piece.outline : piece.ramp.line;
            }
        }
    }
}

Affine place(Vec2 position, float degrees) {
    return Affine::translation({std::round(position.x), std::round(position.y)}) * Affine::rotation(radians(degrees));
}

}  // namespace samples
