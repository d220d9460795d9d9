#include "draw/emit.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "draw/packed_skins.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/emit.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "draw/quad_writer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

using quads::QuadWriter;

/// One call of `emit`. `Checked` is for when there is culling or a skin to check, or quads are only counted.
template <bool Snaps, bool Checked, bool Sorted>
class BatchWriter {
public:
    BatchWriter(const SpriteColumns& sprites, const Batch& wanted, const EmitTarget& target)
        : writer_{target.view},
          sprites_{sprites},
          first_row_{sprites.row(wanted.first)},
          features_{sprites.cores[first_row_].features & run_features},
          key_{sprites.frames[first_row_]->key},
          room_{wanted.quads},
          culls_{target.area != nullptr},
          vertices_{target.vertices},
          colored_{target.colored},
          // There is room for one quad for each sprite, so a sprite of one quad need not ask.
          batch_{wanted.first, std::min(wanted.end, wanted.first + room_)} {
        if (!Checked || !culls_) return;
        const Vec2 origin{target.view.camera.tx, target.view.camera.ty};
        area_ = {Vec2{target.area->x, target.area->y} - origin,
                 Vec2{target.area->right(), target.area->bottom()} - origin};
    }

    HWY_INLINE Batch run() {
        std::size_t at = batch_.first;
        while ((at = take_single_quads(at)) < batch_.end && take_any(at)) ++at;
        batch_.end = at;
        return batch_;
    }

private:
    /// The sprites of a batch agree in these.
    static constexpr std::uint32_t run_features = index(Feature::blend | Feature::skin | needs_pose);

    /// Returns the index of the first sprite that is anything more.
    HWY_INLINE std::size_t take_single_quads(std::size_t at) {
        constexpr std::uint32_t tested = run_features | index(any_hidden | Feature::added_color);
        std::size_t quads = batch_.quads;
        for (const std::size_t end = batch_.end; at < end; ++at) {
            prefetch(at, quads);
            const std::size_t row = row_at(at);
            const FrameQuads& frame = *sprites_.frames[row];
            const SpriteCore& core = sprites_.cores[row];
            if (HWY_UNLIKELY((core.features & tested) != features_)) break;
            if (HWY_UNLIKELY(frame.single.key != key_ || has_other_skin(row))) break;
            if (is_culled(row, frame.single.corners)) continue;
            if (!Checked || vertices_ != nullptr) {
                writer_.write_single(core, sprites_.positions[row], family(row), frame, vertices_ + 4 * quads);
            }
            ++quads;
        }
        batch_.quads = quads;
        return at;
    }

    /// False if the sprite ends the batch. A culled one does not, whatever its texture.
    HWY_INLINE bool take_any(std::size_t at) {
        const std::size_t row = row_at(at);
        const SpriteCore& core = sprites_.cores[row];
        const FrameQuads& frame = *sprites_.frames[row];
        if (core.has(any_hidden)) return true;
        // The rest of the frame is in another cache line.
        const bool is_single = frame.single.key == key_ && !core.has(needs_pose);
        if (!is_single && !is_one_run(core, frame)) return false;
        if (is_culled(row, frame)) return true;
        if ((core.features & run_features) != features_ || has_other_skin(row)) return false;
        if (!is_single && (frame.key != key_ || batch_.quads + frame.count > room_)) return false;
        const std::uint32_t count = is_single ? 1 : frame.count;
        if (core.has(Feature::added_color))
            colored_[batch_.colored++] = {static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(batch_.quads),
                                          count};
        if (!Checked || vertices_ != nullptr) {
            writer_.write(core, sprites_.positions[row], family(row), frame, vertices_ + 4 * batch_.quads);
        }
        batch_.quads += count;
        batch_.end = std::min(batch_.end, at + 1 + room_ - batch_.quads);
        return true;
    }

    HWY_INLINE void prefetch(std::size_t at, std::size_t quad) const {
        if constexpr (Sorted) {
            const std::size_t row = sprites_.rows[at + SpriteColumns::rows_past_end];
            hwy::Prefetch(&sprites_.cores[row]);
            hwy::Prefetch(&sprites_.positions[row]);
            hwy::Prefetch(&sprites_.frames[row]);
        }
        quads::prefetch_after(vertices_, quad);
    }

    [[nodiscard]] std::size_t row_at(std::size_t at) const { return Sorted ? sprites_.rows[at] : at; }

    [[nodiscard]] const RootAndOffset* family(std::size_t row) const {
        return Snaps && sprites_.cores[row].has(Feature::parent) ? &sprites_.families[row] : nullptr;
    }

    /// The sprite has the batch's `run_features`.
    [[nodiscard]] bool has_other_skin(std::size_t row) const {
        return Checked && (features_ & index(Feature::skin)) != 0 && sprites_.skins[row] != sprites_.skins[first_row_];
    }

    [[nodiscard]] HWY_INLINE bool is_culled(std::size_t row, const std::array<Vec2, 4>& corners) const {
        return Checked && culls_ &&
               !writer_.projection.touches(sprites_.cores[row], sprites_.positions[row], corners, area_);
    }
    [[nodiscard]] HWY_INLINE bool is_culled(std::size_t row, const FrameQuads& frame) const {
        if (!Checked || !culls_) return false;
        const auto [low, high] = frame.frame->bounds;
        return is_culled(row, std::array{low, high, Vec2{high.x, low.y}, Vec2{low.x, high.y}});
    }

    QuadWriter<Snaps> writer_;
    SpriteColumns sprites_;
    std::uint32_t first_row_;
    std::uint32_t features_;
    RunKey key_;
    std::size_t room_;
    bool culls_;
    std::array<Vec2, 2> area_{};  ///< Its corners, less the camera's translation.
    Vertex* vertices_;
    ColoredQuads* colored_;
    Batch batch_;
};

template <bool Snaps, bool Checked, bool Sorted>
HWY_NOINLINE HWY_FLATTEN Batch emit_sprites(const SpriteColumns& sprites, const Batch& wanted,
                                            const EmitTarget& target) {
    return BatchWriter<Snaps, Checked, Sorted>{sprites, wanted, target}.run();
}

template <bool Snaps, bool Checked>
Batch emit_in_order(const SpriteColumns& sprites, const Batch& wanted, const EmitTarget& target) {
    return sprites.rows != nullptr ? emit_sprites<Snaps, Checked, true>(sprites, wanted, target)
                                   : emit_sprites<Snaps, Checked, false>(sprites, wanted, target);
}

Batch emit_batch(const SpriteColumns& sprites, const Batch& wanted, const EmitTarget& target) {
    if (target.view.snap) return emit_in_order<true, true>(sprites, wanted, target);
    const bool checked = target.area != nullptr || target.vertices == nullptr ||
                         sprites.cores[sprites.row(wanted.first)].has(Feature::skin);
    return checked ? emit_in_order<false, true>(sprites, wanted, target)
                   : emit_in_order<false, false>(sprites, wanted, target);
}

HWY_NOINLINE HWY_FLATTEN void emit_snapped(const SpriteCore& core, const Vec2& position, const RootAndOffset* family,
                                           const FrameQuads& frame, const View& view, Vertex* vertices) {
    QuadWriter<true>{view}.write(core, position, family, frame, vertices);
}

HWY_FLATTEN void emit_one(const SpriteCore& core, const Vec2& position, const RootAndOffset* family,
                          const FrameQuads& frame, const View& view, Vertex* vertices) {
    if (view.snap) return emit_snapped(core, position, family, frame, view, vertices);
    QuadWriter<false>{view}.write(core, position, family, frame, vertices);
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(emit_batch);
HWY_EXPORT(emit_one);

Batch emit(const SpriteColumns& sprites, const Batch& wanted, const EmitTarget& target) {
    const Batch batch = HWY_DYNAMIC_DISPATCH(emit_batch)(sprites, wanted, target);
    if (target.vertices != nullptr && target.place != nullptr)
        move_uvs({target.vertices, 4 * batch.quads}, *target.place);
    return batch;
}

void emit(const SpriteCore& core, const Vec2& position, const RootAndOffset* family, const FrameQuads& frame,
          const View& view, Vertex* vertices) {
    HWY_DYNAMIC_DISPATCH(emit_one)(core, position, family, frame, view, vertices);
}

}  // namespace kineo::detail
#endif
