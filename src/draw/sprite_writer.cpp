#include "draw/sprite_writer.hpp"

#include "draw/extent.hpp"
#include "draw/quads.hpp"

namespace kineo::detail {
namespace {

/// What the levels above pass down to a part or a group.
struct Scope {
    Look look{};
    bool isolated = false;

    /// A sprite may cut holes in its own groups, but never in the scene.
    [[nodiscard]] bool allows(Blend blend) const {
        return isolated || (blend != Blend::erase && blend != Blend::alpha);
    }
};

ColorTransform as_transform(Color tint) {
    const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    return {.mul = {unit(tint.r), unit(tint.g), unit(tint.b), unit(tint.a)}};
}

class SpriteWriter {
public:
    SpriteWriter(ListWriter& writer, const AssetData& asset, const Affine& matrix)
        : writer_{writer}, asset_{asset}, matrix_{matrix} {}

    void write(Drawing drawing, const Scope& scope) {
        std::span<const Group> groups = slice(asset_.groups, drawing.groups);
        write(slice(asset_.parts, drawing.parts), {0, drawing.parts.count}, groups, scope);
    }

private:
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
        if (!scope.allows(paint.blend)) {
            while (!inner.empty() && inner.front().parts.first < group.parts.end()) inner = inner.subspan(1);
            return;
        }
        paint.color = as_transform(scope.look.tint) * paint.color;
        writer_.begin_isolated(slice(asset_.filters, group.filters), paint);
        write(parts, group.parts, inner, {.isolated = true});
        writer_.end_layer();
    }

    void write_part(const Part& part, const Scope& scope) {
        const Paint paint = scope.look.paint * asset_.paints[index(part.paint)];
        if (!is_visible(asset_, part) || !scope.allows(paint.blend)) return;
        const std::optional<Color> color = paint.color == ColorTransform{} ? white : as_vertex_color(paint.color);
        place(vertices_of(asset_, part, color.value_or(white)), matrix_, scope.look.tint, writer_.view().snap,
              writer_.room(1).data());
        writer_.commit(1, texture_of(asset_, part), paint.blend);
        if (!color) writer_.color_last_quad(paint.color);
    }

    ListWriter& writer_;
    const AssetData& asset_;
    Affine matrix_;
};

}  // namespace

void write_sprite(ListWriter& writer, const AssetData& asset, const Frame& frame, const Affine& placed,
                  const Look& look) {
    SpriteWriter sprite{writer, asset, to_target(writer.view(), placed)};
    const Drawing drawing{frame.parts, asset.extras[frame.extras].groups};
    if (look.effects == nullptr || !has_effect(*look.effects)) return sprite.write(drawing, {look});

    if (!Scope{}.allows(look.paint.blend)) return;
    writer.begin_isolated({*look.effects, Paint{as_transform(look.tint)} * look.paint, look.seed});
    sprite.write(drawing, {});
    writer.end_layer();
}

}  // namespace kineo::detail
