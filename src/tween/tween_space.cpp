#include "tween/tween_space.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "tween/tween_data.hpp"
#include "tween/tween_playback.hpp"

namespace kineo::detail {
namespace {

/// `shift` is how much of the translation applies.
std::pair<float, float> transformed(const Affine& m, double x, double y, double shift = 1) {
    return {to_finite(m.a * x + m.c * y + m.tx * shift), to_finite(m.b * x + m.d * y + m.ty * shift)};
}

// A chain gives x and y a group each, with the same keys. Only saved bytes that were tampered with differ.
void transform_move(TweenRun& run, const Affine& matrix) {
    TweenData tween = TweenData::of(run.tween);
    const auto group_of = [&](Extra axis) {
        return std::ranges::find(tween.groups, extras_between(axis, axis), &TrackGroup::properties);
    };
    const auto xs = group_of(Extra::position_x);
    const auto ys = group_of(Extra::position_y);
    if (xs == tween.groups.end() || ys == tween.groups.end() || xs->curve.times != ys->curve.times) return;

    for (std::size_t key = 0; key < xs->curve.values.size(); ++key) {
        KeyValue& x = xs->curve.values[key];
        KeyValue& y = ys->curve.values[key];
        // A key that counts from the base gets the translation with that.
        std::tie(x.offset, y.offset) = transformed(matrix, x.offset, y.offset, 1 - x.factor);
        x.at_zero = x.offset;
        y.at_zero = y.offset;
    }
    TrackStart& x = run.starts[xs->tracks.front()];
    TrackStart& y = run.starts[ys->tracks.front()];
    std::tie(x.base, y.base) = transformed(matrix, x.base, y.base);
    std::tie(x.origin, y.origin) = transformed(matrix, x.origin, y.origin);
    run.tween = TweenData::share(std::move(tween));
}

}  // namespace

void transform_moves(TweenRuns& runs, TweenValues& values, const Affine& matrix) {
    runs.for_each([&](TweenRun& run) {
        if (run.written[static_cast<std::size_t>(as_property(Extra::position_x))]) transform_move(run, matrix);
    });
    write_current(runs, values);
}

}  // namespace kineo::detail
