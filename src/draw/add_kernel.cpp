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

/// For any frame and any view.
HWY_NOINLINE void add_run(DrawList& list, const Asset& asset, std::size_t index, const BasicPlacement& placement) {
    const PreparedFrame& frame = PreparedFrames::of(AssetData::of(asset)).frames[index];
    if (frame.texture == nullptr || frame.quads.key == no_run)
        return add_basic(list, {asset, frame.clip, frame.index}, placement);
    const SpriteCore core{std::bit_cast<Axes>(placement.axes),
                          placement.has_anchor ? point_in(frame.box, placement.anchor) : Vec2{}, placement.tint};
    ListWriter writer{list};
    emit(core, placement.position, nullptr, frame.quads, list.view(), writer.room(frame.quads.count).data());
    writer.commit(frame.quads.count, *frame.texture, blend_in(frame.quads.key));
    writer.keep(asset);
}

#if HWY_TARGET == HWY_SCALAR

AddKernel* kernel_for(const View& /*view*/) { return add_run; }

#else

/// The same, with no call for a single quad that joins the last run. The view does not snap.
template <bool IsPlain>
HWY_FLATTEN void add_quad(DrawList& list, const Asset& asset, std::size_t index, const BasicPlacement& placement) {
    ListWriter writer{list};
    const AssetData& data = *AssetData::shared(asset);
    if (!writer.is_kept(&data)) [[unlikely]]
        return add_run(list, asset, index, placement);
    const auto* prepared = data.prepared_frames.find<PreparedFrames>();
    if (HWY_UNLIKELY(prepared == nullptr || !writer.can_extend_run(prepared->frames[index].quads.single.key)))
        return add_run(list, asset, index, placement);

    namespace hn = hwy::HWY_NAMESPACE;
    using quads::repeated;
    const PreparedFrame& frame = prepared->frames[index];
    Vertex* const vertices = writer.next_vertex();
    writer.extend_run(1);
    const auto pivot = placement.has_anchor
                           ? hn::Add(repeated({frame.box.x, frame.box.y}),
                                     hn::Mul(repeated(placement.anchor), repeated({frame.box.width, frame.box.height})))
                           : hn::Zero(quads::d);
    const quads::Sprite sprite{repeated(quads::pairs, placement.axes[0]), repeated(quads::pairs, placement.axes[1]),
                               pivot, repeated(placement.position)};
    const View& view = list.view();
    quads::Projection{view, IsPlain}.write(sprite, {view.camera.tx, view.camera.ty}, false, frame.quads.single,
                                           placement.tint, vertices);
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

void choose_add_kernel(DrawList& list, const Asset& asset, std::size_t frame, const BasicPlacement& placement) {
    AddKernel* const kernel = HWY_DYNAMIC_DISPATCH(kernel_for)(list.view());
    ListWriter{list}.set_kernel(kernel);
    kernel(list, asset, frame, placement);
}

}  // namespace kineo::detail
#endif
