#include <ranges>

#include "formats/animate/clip_plan.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail::animate {
namespace {

/// Walks the symbol tree at one tick, and adds its sprites to a frame from back to front.
class Flattener {
public:
    /// Only a mask's shape matters, so its effects and points are skipped.
    enum class Purpose : std::uint8_t { picture, mask };

    Flattener(const Rig& rig, FrameDraft& frame, Purpose purpose) : rig_{rig}, frame_{frame}, purpose_{purpose} {}

    void add_symbol(const Symbol& symbol, Tick tick, const Affine& matrix, const Paint& paint) {
        for (const LayerGroup& layer_group : slice(rig_.layer_groups, symbol.layer_groups) | std::views::reverse) {
            const auto add_layers = [&] {
                for (const Layer& layer : slice(rig_.layers, layer_group.layers) | std::views::reverse) {
                    add_layer(layer, tick, matrix, paint);
                }
            };
            if (layer_group.mask) {
                add_masked(*layer_group.mask, tick, matrix, add_layers);
            } else {
                add_layers();
            }
        }
    }

private:
    void add_layer(const Layer& layer, Tick tick, const Affine& matrix, const Paint& paint) {
        const Keyframe* keyframe = rig_.keyframe_at(layer, tick);
        if (keyframe == nullptr) return;
        add_with_effect(keyframe->effect, paint, [&](const Paint& inner) {
            for (const Element& element : slice(rig_.elements, keyframe->elements)) {
                add_element(element, tick - keyframe->ticks.first, matrix * element.matrix, inner);
            }
        });
    }

    void add_element(const Element& element, Tick age, const Affine& matrix, const Paint& paint) {
        add_with_effect(element.effect, paint, [&](const Paint& inner) {
            if (element.kind == Element::Kind::sprite) {
                frame_.parts.push_back({RegionId{element.target}, matrix, inner});
            } else if (element.kind == Element::Kind::symbol) {
                const Symbol& symbol = rig_.symbols[element.target];
                add_symbol(symbol, element.playback.tick(age, symbol.length), matrix, inner);
            } else if (purpose_ == Purpose::picture) {
                frame_.points.push_back({rig_.names[element.target], matrix});
            }
        });
    }

    /// `add_content` is given the paint for what it adds.
    template <class Content>
    void add_with_effect(std::uint32_t index, const Paint& outer, const Content& add_content) {
        if (index == 0 || purpose_ == Purpose::mask) return add_content(outer);
        const Effect& effect = rig_.effects[index];
        const Paint paint = outer * effect.paint;
        if (!effect.isolated) return add_content(paint);
        add_group({.filters = effect.filters, .paint = paint}, [&] { add_content(Paint{}); });
    }

    template <class Content>
    void add_masked(const Layer& mask, Tick tick, const Affine& matrix, const Content& add_content) {
        FrameDraft shape;
        Flattener{rig_, shape, Purpose::mask}.add_layer(mask, tick, matrix, {});
        // An empty mask is ignored.
        if (shape.parts.empty()) return add_content();
        add_group({.mask_parts = std::move(shape.parts), .mask_groups = std::move(shape.groups)}, add_content);
    }

    template <class Content>
    void add_group(GroupDraft group, const Content& add_content) {
        const std::uint32_t index = next_index(frame_.groups);
        const std::uint32_t first = next_index(frame_.parts);
        frame_.groups.push_back(std::move(group));
        add_content();
        frame_.groups[index].parts = added_since(first, frame_.parts);
        if (frame_.parts.size() == first) frame_.groups.resize(index);
    }

    const Rig& rig_;
    FrameDraft& frame_;
    Purpose purpose_;
};

}  // namespace

ClipDraft flatten(const Rig& rig, const ClipPlan& plan) {
    ClipDraft clip{.name = plan.name};
    // Copying out of one scratch frame gives each array its exact size in one allocation.
    FrameDraft frame{.duration = from_seconds(1 / rig.frame_rate)};
    for (const Range run : plan.runs) {
        for (Tick tick = run.first; tick < run.end(); ++tick) {
            frame.parts.clear();
            frame.groups.clear();
            frame.points.clear();
            Flattener{rig, frame, Flattener::Purpose::picture}.add_symbol(rig.symbols[plan.symbol], tick, {}, {});
            clip.frames.push_back(frame);
        }
    }
    return clip;
}

}  // namespace kineo::detail::animate
