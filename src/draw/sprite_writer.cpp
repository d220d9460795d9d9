#include "draw/sprite_writer.hpp"

#include <algorithm>

#include "draw/active_effects.hpp"
#include "draw/nine_slice.hpp"
#include "draw/placing.hpp"

namespace kineo::detail {
namespace {

/// What the levels above pass down to a part or a group.
struct Scope {
    Look look{};
    bool isolated = false;

    /// A sprite may cut holes in its own groups, but never in the scene.
    [[nodiscard]] bool allows(const Paint& own) const { return isolated || !cuts(own.blend); }
};

ColorTransform as_transform(Color tint) {
    const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    return {.mul = {unit(tint.r), unit(tint.g), unit(tint.b), unit(tint.a)}};
}

/// Parts that fade one by one show through each other. But those that blend with the scene must stay in it.
bool fades_as_one(const Pose& pose) {
    const Asset& asset = pose.asset();
    const auto is_normal = [&](const auto& painted) { return asset.paint(painted.paint).blend == Blend::normal; };
    return pose.parts().size() > 1 && std::ranges::all_of(pose.parts(), is_normal) &&
           std::ranges::all_of(asset.groups(asset.drawing(pose.frame_data())), is_normal);
}

class SpriteWriter {
public:
    SpriteWriter(ListWriter& writer, const Pose& pose, const Skin& skin)
        : writer_{writer},
          pose_{pose},
          asset_{AssetData::of(pose.asset())},
          skin_{skin},
          part_color_{pose.part_color()} {}

    void write(const Affine& placed, const Layout& layout, const Scope& scope) {
        matrix_ = to_target(writer_.view(), placed);
        if (is_sliced(pose_, layout)) {
            return write_part(pose_.parts()[0], scope, &layout);
        }
        if (layout != Layout{}) matrix_ = matrix_ * layout.matrix(box_of(pose_));
        if (const Vec2 offset = pose_.offset(); offset != Vec2{}) matrix_ = matrix_ * Affine::translation(offset);
        write(pose_.asset().drawing(pose_.frame_data()), scope);
    }

private:
    void write(Drawing drawing, const Scope& scope) {
        std::span<const Group> groups = slice(asset_.groups, drawing.groups);
        write(slice(asset_.parts, drawing.parts), {0, drawing.parts.count}, groups, scope);
    }

    /// Takes from the front of `groups` those that lie in `range`.
    void write(std::span<const Part> parts, Range range, std::span<const Group>& groups, const Scope& scope) {
        for (std::uint32_t at = range.first; at < range.end();) {
            if (groups.empty() || groups.front().parts.first != at) {
                write_part(parts[at++], scope);
                continue;
            }
            const Group& group = groups.front();
            groups = groups.subspan(1);
            write_group(parts, group, groups, scope);
            at = group.parts.end();
        }
    }

    void write_group(std::span<const Part> parts, const Group& group, std::span<const Group>& inner,
                     const Scope& scope) {
        if (!group.isolated()) {
            writer_.begin_masked();
            write(parts, group.parts, inner, scope);
            writer_.begin_mask();
            write(group.mask, {});
            return writer_.end_layer();
        }
        Paint paint = scope.look.paint * asset_.paints[index(group.paint)];
        if (!scope.allows(asset_.paints[index(group.paint)])) {
            while (!inner.empty() && inner.front().parts.first < group.parts.end()) inner = inner.subspan(1);
            return;
        }
        paint.color = as_transform(scope.look.tint) * paint.color;
        writer_.begin_isolated(slice(asset_.filters, group.filters), paint);
        write(parts, group.parts, inner, {.isolated = true});
        writer_.end_layer();
    }

    void write_part(const Part& part, const Scope& scope, const Layout* sliced = nullptr) {
        const Paint& own = asset_.paints[index(part.paint)];
        const Paint paint = scope.look.paint * Paint{part_color_.value_or(own.color), own.blend};
        if (!is_visible(asset_, part) || !scope.allows(own)) return;
        const std::optional<Color> color = paint.color == ColorTransform{} ? white : as_vertex_color(paint.color);
        const Texture& texture = skin_[texture_of(asset_, part)];
        const bool snap = writer_.view().snap;
        const auto emit = [&](const QuadVertices& quad) {
            Vertex* out = writer_.room(1).data();
            place(quad, matrix_, scope.look.tint, snap && sliced == nullptr, out);
            // Slices snap corner by corner, so that they still meet.
            for (int i = 0; snap && sliced != nullptr && i < 4; ++i) out[i].position = snapped(out[i].position);
            writer_.commit(1, texture, paint.blend);
            if (!color) writer_.color_last_quad(paint.color);
        };
        if (sliced != nullptr) return slice_into_nine(pose_, *sliced, color.value_or(white), std::cref(emit));
        emit(vertices_of(asset_, part, color.value_or(white)));
    }

    ListWriter& writer_;
    const Pose& pose_;
    const AssetData& asset_;
    const Skin& skin_;
    std::optional<ColorTransform> part_color_;
    Affine matrix_;
};

}  // namespace

void write_sprite(ListWriter& writer, const Pose& pose, const Affine& placed, Look look, const Layout& layout,
                  const Skin& skin) {
    if (cuts(look.paint.blend) && !writer.in_isolated_layer()) return;
    static constexpr Properties defaults;
    const Properties& properties = look.properties != nullptr ? *look.properties : defaults;
    writer.keep(skin);
    look.tint = modulate(faded(look.tint, properties.alpha), pose.color());
    SpriteWriter sprite{writer, pose, skin};
    const bool isolated = look.isolated && pose.parts().size() > 1;
    if (!isolated && !has_effect(properties.effects) && (properties.alpha >= 1 || !fades_as_one(pose))) {
        return sprite.write(placed, layout, {look});
    }

    writer.begin_isolated({properties.effects, Paint{as_transform(look.tint)} * look.paint, look.seed});
    sprite.write(placed, layout, {});
    writer.end_layer();
}

}  // namespace kineo::detail
