#include "draw/emit.hpp"
#include "draw/sprite_writer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/add_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "draw/quad_writer-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

/// For any run and any view.
HWY_NOINLINE bool add_run(DrawList& list, const Asset& asset, ClipId clip, std::uint32_t frame_index,
                          const BasicPlacement& placement) {
    const PreparedClip& shown = PreparedFrames::of(AssetData::of(asset)).clips[index(clip)];
    if (frame_index >= shown.uncolored_frames) return false;
    const PreparedFrame& frame = shown.frames[frame_index];
    if (frame.texture == nullptr || frame.quads.key == no_run) return false;
    const SpriteCore core{axes_of(placement), placement.has_anchor ? point_in(shown.box, placement.anchor) : Vec2{},
                          placement.tint};
    ListWriter writer{list};
    emit(core, placement.position, nullptr, frame.quads, list.view(), writer.room(frame.quads.count).data());
    writer.commit(frame.quads.count, *frame.texture, blend_in(frame.quads.key));
    writer.keep(asset);
    return true;
}

#if HWY_TARGET == HWY_SCALAR

AddKernel* kernel_for(const View& /*view*/) { return add_run; }

#else

/// The same, with no call for a single quad that joins the last run. The view does not snap.
template <bool IsPlain>
HWY_FLATTEN bool add_quad(DrawList& list, const Asset& asset, ClipId clip, std::uint32_t frame_index,
                          const BasicPlacement& placement) {
    ListWriter writer{list};
    const AssetData& data = *AssetData::shared(asset);
    const auto* prepared = data.prepared_frames.find<PreparedFrames>();
    if (prepared == nullptr) [[unlikely]]
        return add_run(list, asset, clip, frame_index, placement);
    const PreparedClip& shown = prepared->clips[index(clip)];
    if (frame_index >= shown.uncolored_frames || !writer.can_extend_run(shown.frames[frame_index].quads.single.key) ||
        !writer.is_kept(&data)) [[unlikely]]
        return add_run(list, asset, clip, frame_index, placement);

    namespace hn = hwy::HWY_NAMESPACE;
    using quads::repeated;
    static constexpr std::array<Vec2, 4> signs{{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    const auto flips = repeated(signs[(placement.flip_x ? 1U : 0U) + (placement.flip_y ? 2U : 0U)]);
    const auto pivot = placement.has_anchor
                           ? hn::Add(repeated({shown.box.x, shown.box.y}),
                                     hn::Mul(repeated(placement.anchor), repeated({shown.box.width, shown.box.height})))
                           : hn::Zero(quads::d);
    const quads::Sprite sprite{hn::Mul(repeated(placement.diagonal), flips),
                               hn::Mul(repeated(placement.across), hn::Reverse2(quads::d, flips)), pivot,
                               repeated(placement.position)};
    const View& view = list.view();
    Vertex* const vertices = writer.next_vertex();
    quads::prefetch_after(vertices, 0);
    quads::Projection{view, IsPlain}.write(sprite, {view.camera.tx, view.camera.ty}, false,
                                           shown.frames[frame_index].quads.single, placement.tint, vertices);
    writer.extend_run(1);
    return true;
}

AddKernel* kernel_for(const View& view) {
    if (view.snap) return add_run;
    return quads::is_plain(view) ? add_quad<true> : add_quad<false>;
}

#endif

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(kernel_for);

AddKernel* add_kernel_for(const View& view) { return HWY_DYNAMIC_DISPATCH(kernel_for)(view); }

}  // namespace kineo::detail
#endif
