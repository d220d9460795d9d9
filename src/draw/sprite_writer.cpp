#include "draw/sprite_writer.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "draw/active_effects.hpp"
#include "draw/emit.hpp"
#include "draw/nine_slice.hpp"

namespace kineo::detail {
namespace {

/// What the levels above pass down to a part or a group.
struct Scope {
    Color tint = white;
    Paint paint{};
    bool isolated = false;

    /// A sprite may cut holes in its own groups, but never in the scene.
    [[nodiscard]] bool allows(const Paint& own) const { return isolated || !needs_layer(own.blend); }
};

/// Parts that fade one by one show through each other. But those that blend with the scene must stay in it.
bool fades_as_one(const Pose& pose) {
    const Asset& asset = pose.asset();
    const auto is_normal = [&](const auto& painted) { return asset.paint(painted.paint).blend == Blend::normal; };
    return pose.parts().size() > 1 && std::ranges::all_of(pose.parts(), is_normal) &&
           std::ranges::all_of(asset.groups(asset.drawing(pose.frame_data())), is_normal);
}

/// `frame` is one run, and if the paint has a colour, it is white. `paint` may be null.
void write_run(ListWriter& writer, PlacedSprite& sprite, const SkinnedFrame& drawn, const Paint* paint) {
    const FrameQuads& frame = *drawn.quads;
    const std::optional<Color> color = paint != nullptr ? as_vertex_color(paint->color) : std::nullopt;
    if (color) sprite.core.tint = modulate(*color, sprite.core.tint);
    const std::span<Vertex> room = writer.room(frame.count);
    emit(sprite.core, sprite.position, sprite.family, frame, writer.view(), room.data());
    if (drawn.place != nullptr) move_uvs(room.first(std::size_t{4} * frame.count), *drawn.place);
    const Blend blend = paint != nullptr ? paint->blend : Blend::normal;
    const std::uint32_t first = commit_frame(writer, frame.count, drawn, blend);
    if (paint != nullptr && !color) writer.set_colors({first, frame.count}, paint->color);
}

/// Cuts a frame into layers and runs, and emits each run.
class FrameWriter {
public:
    FrameWriter(ListWriter& writer, const PlacedSprite& sprite, const Pose& pose, const Skin& skin, bool snaps_corners)
        : writer_{writer},
          sprite_{sprite},
          pose_{pose},
          asset_{AssetData::of(pose.asset())},
          prepared_{PreparedFrames::of(asset_)},
          skin_{skin},
          part_color_{pose.part_color()},
          snaps_corners_{snaps_corners} {}

    void write(const Scope& scope) { write(pose_.asset().drawing(pose_.frame_data()), scope); }

    void write_sliced(const Layout& layout, const Scope& scope) {
        const Part& part = pose_.parts()[0];
        if (!is_visible(authored_region(asset_, part.region)) || !allows(scope, part)) return;
        const SkinnedRegion region = skinned_region(asset_, part.region, skin_);
        const auto add = [&](const PreparedQuad& piece) { write_authored(part, piece, region, scope); };
        slice_into_nine(pose_, layout, std::cref(add));
    }

    /// What a packed frame covered of the target before it was trimmed. Empty for any other, or if it has groups.
    /// `sliced` is null unless it is a nine-slice.
    [[nodiscard]] Rect authored_bounds(const Layout* sliced) {
        Rect all;
        if (asset_.region_sources.empty() || pose_.asset().drawing(pose_.frame_data()).groups.count > 0) return all;
        const auto add = [&](const PreparedQuad& quad) {
            std::array<Vertex, 4> v;
            emit(sprite_.core, sprite_.position, sprite_.family,
                 {.quads = &quad, .count = 1, .snaps_corners = snaps_corners_}, writer_.view(), v.data());
            all = unite(all, bounds({v[0].position, v[1].position, v[2].position, v[3].position}));
        };
        for (const Part& part : pose_.parts()) {
            if (!is_visible(authored_region(asset_, part.region)) || !allows({}, part)) continue;
            sliced != nullptr ? slice_into_nine(pose_, *sliced, std::cref(add))
                              : add(prepare_authored_quad(asset_, part));
        }
        return all;
    }

private:
    void write(Drawing drawing, const Scope& scope) {
        std::span<const Group> groups = slice(asset_.groups, drawing.groups);
        write(drawing.parts.first, {0, drawing.parts.count}, groups, scope);
    }

    /// `range` and the groups count parts from `base`. Takes from the front of `groups` those that lie in the range.
    void write(std::uint32_t base, Range range, std::span<const Group>& groups, const Scope& scope) {
        for (std::uint32_t at = range.first; at < range.end();) {
            const std::uint32_t end = groups.empty() ? range.end() : std::min(groups.front().parts.first, range.end());
            if (at < end) {
                at += write_parts({base + at, end - at}, scope);
                continue;
            }
            const Group& group = groups.front();
            groups = groups.subspan(1);
            write_group(base, group, groups, scope);
            at = group.parts.end();
        }
    }

    void write_group(std::uint32_t base, const Group& group, std::span<const Group>& inner, const Scope& scope) {
        if (!group.isolated()) {
            writer_.begin_masked();
            write(base, group.parts, inner, scope);
            writer_.begin_mask();
            write(group.mask, {});
            return writer_.end_layer();
        }
        Paint paint = scope.paint * asset_.paints[index(group.paint)];
        if (!scope.allows(asset_.paints[index(group.paint)])) {
            while (!inner.empty() && inner.front().parts.first < group.parts.end()) inner = inner.subspan(1);
            return;
        }
        paint.color = as_transform(scope.tint) * paint.color;
        writer_.begin_isolated(slice(asset_.filters, group.filters), paint);
        write(base, group.parts, inner, {.isolated = true});
        writer_.end_layer();
    }

    /// Writes the first of these parts and those after it that have its texture and paint. Returns how many.
    std::uint32_t write_parts(Range range, const Scope& scope) {
        const std::span<const Part> parts = slice(asset_.parts, range);
        const Part& first = parts[0];
        if (!allows(scope, first)) return 1;
        if (needs_other_uvs(texture_of(first), skin_)) {
            if (is_visible(authored_region(asset_, first.region)))
                write_authored(first, prepare_authored_quad(asset_, first), skinned_region(asset_, first.region, skin_),
                               scope);
            return 1;
        }
        if (!shows(first)) return 1;
        const RunTexture texture = skinned(texture_of(first), skin_);
        if (part_color_ || prepared_.quads[range.first].color() != white) {
            write_recolored(first, prepared_.quads[range.first], texture, scope);
            return 1;
        }
        const auto end = std::ranges::find_if(parts, [&](const Part& part) {
            return part.paint != first.paint || &texture_of(part) != &texture_of(first) || !shows(part);
        });
        const auto count = static_cast<std::uint32_t>(end - parts.begin());
        write_quads(first, slice(prepared_.quads, {range.first, count}), texture, scope);
        return count;
    }

    void write_authored(const Part& part, const PreparedQuad& authored, const SkinnedRegion& region,
                        const Scope& scope) {
        if (const std::optional<PreparedQuad> quad = region(authored))
            write_recolored(part, *quad, region.texture, scope);
    }

    /// The part's colour is combined with the sprite's before either is rounded to bytes, so the quad's own is unused.
    void write_recolored(const Part& part, const PreparedQuad& colored, const RunTexture& texture, const Scope& scope) {
        PreparedQuad quad = colored;
        quad.set_color(white);
        write_quads(part, {&quad, 1}, texture, scope);
    }

    /// White quads, with the paint of `part`.
    void write_quads(const Part& part, std::span<const PreparedQuad> quads, const RunTexture& texture,
                     const Scope& scope) {
        const Paint& own = asset_.paints[index(part.paint)];
        const Paint paint = scope.paint * Paint{part_color_.value_or(own.color), own.blend};
        const FrameQuads frame{.quads = quads.data(),
                               .key = texture.key,
                               .count = static_cast<std::uint32_t>(quads.size()),
                               .snaps_corners = snaps_corners_};
        PlacedSprite sprite = sprite_;
        sprite.core.tint = scope.tint;
        write_run(writer_, sprite, {&frame, texture}, &paint);
    }

    [[nodiscard]] bool shows(const Part& part) const { return is_visible(asset_.visible_regions[index(part.region)]); }
    [[nodiscard]] bool allows(const Scope& scope, const Part& part) const {
        return scope.allows(asset_.paints[index(part.paint)]);
    }

    [[nodiscard]] const PreparedTexture& texture_of(const Part& part) const {
        return prepared_.textures[index(asset_.regions[index(part.region)].texture)];
    }

    ListWriter& writer_;
    const PlacedSprite& sprite_;
    const Pose& pose_;
    const AssetData& asset_;
    const PreparedFrames& prepared_;
    const Skin& skin_;
    std::optional<ColorTransform> part_color_;
    bool snaps_corners_;
};

void write_in_parts(ListWriter& writer, PlacedSprite& sprite, const Pose& pose, const Placement& placement,
                    const FrameQuads& quads, bool sliced) {
    if (needs_layer(placement.paint.blend) && !writer.in_isolated_layer()) return;
    if (!sliced) sprite.core.pivot = sprite.core.pivot - pose.offset();
    FrameWriter frame{writer, sprite, pose, placement.skin, sliced || quads.snaps_corners};
    const auto write = [&](const Scope& scope) {
        sliced ? frame.write_sliced(placement.layout, scope) : frame.write(scope);
    };
    const Effects& effects = placement.properties.effects;
    const bool is_layer = (placement.isolated && pose.parts().size() > 1) || has_effect(effects) ||
                          (sprite.core.has(Feature::faded) && fades_as_one(pose));
    if (!is_layer) return write({sprite.core.tint, placement.paint});
    writer.begin_isolated({effects, Paint{as_transform(sprite.core.tint)} * placement.paint, placement.seed});
    write({});
    // Effects lay out their patterns on the layer's bounds.
    writer.end_layer(has_effect(effects) ? frame.authored_bounds(sliced ? &placement.layout : nullptr) : Rect{});
}

/// Quicker than `==`, which takes the floats one by one. It may say no for a value that equals the default.
template <class T>
bool has_default_bytes(const T& value) {
    static constexpr T defaults{};
    // NOLINTNEXTLINE(*-suspicious-memory-comparison, cert-exp42-c, cert-flp37-c)
    return std::memcmp(&value, &defaults, sizeof(T)) == 0;
}

}  // namespace

void write_sprite(ListWriter& writer, PlacedSprite& sprite, const Pose& pose, const Placement& placement) {
    const AssetData& asset = AssetData::of(pose.asset());
    const PreparedFrame& frame = prepared_frame(asset, pose.clip(), pose.frame());
    writer.keep(pose.asset());
    if (frame.quads.count == 0) return;
    SpriteCore& core = sprite.core;
    if (has_color(asset, pose)) core.tint = modulate(core.tint, pose.color());
    const Layout& layout = placement.layout;
    const bool sliced = layout.nine_slice && is_sliced(pose, layout);
    if (!sliced) core.pivot = pivot_of(layout, frame.box);
    if (!sliced && layout.size) core.axes = core.axes.scaled(size_factor(layout, frame.box));

    const bool is_painted = placement.paint.blend != Blend::normal || !has_default_bytes(placement.paint.color);
    if (is_painted) core.set_paint_features(placement.paint);
    if (placement.isolated) core.set(Feature::isolated);
    writer.keep(placement.skin);
    if (!sliced && has_default_bytes(placement.properties.effects) && is_one_run(core, frame.quads)) {
        const SkinnedFrame drawn = skinned_frame(asset, frame.quads, placement.skin);
        if (drawn.quads != nullptr) return write_run(writer, sprite, drawn, is_painted ? &placement.paint : nullptr);
    }
    write_in_parts(writer, sprite, pose, placement, frame.quads, sliced);
}

}  // namespace kineo::detail
