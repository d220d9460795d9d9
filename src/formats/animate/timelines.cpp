#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "formats/animate/effects.hpp"
#include "formats/animate/export_reader.hpp"
#include "model/sort.hpp"
#include "model/text.hpp"

namespace kineo::detail::animate {
namespace {

class TimelineReader {
public:
    TimelineReader(Rig& rig, ElementReader& elements) : rig_{rig}, elements_{elements} {}

    void read(const Value& timeline, std::uint32_t index) {
        const std::uint32_t first_layer = next_index(rig_.layers);
        const std::uint32_t first_group = next_index(rig_.layer_groups);
        const Value layers = timeline.find("L", "LAYERS");
        for (const Value& layer : layers.items()) read_layer(layer);

        Symbol& symbol = rig_.symbols[index];
        symbol.layers = added_since(first_layer, rig_.layers);
        symbol.layer_groups = added_since(first_group, rig_.layer_groups);
        symbol.length = length_;
    }

private:
    void read_layer(const Value& layer) {
        const std::uint32_t first = next_index(rig_.keyframes);
        std::string_view name;
        std::string_view type;
        std::optional<std::string_view> clipped_by;
        for (const Value& member : layer.members()) {
            if (member.is("LN", "Layer_name")) name = member.string();
            if (member.is("LT", "Layer_type")) type = member.string();
            if (member.is("Clpb", "Clipped_by")) clipped_by = member.string();
            if (!member.is("FR", "Frames")) continue;
            for (const Value& keyframe : member.items()) read_keyframe(keyframe);
        }
        if (type == "Fld" || type == "Folder") return;
        sort_keyframes(first, layer);

        const std::uint32_t index = next_index(rig_.layers);
        rig_.layers.push_back({added_since(first, rig_.keyframes)});
        if (type == "Clp" || type == "Clipper") {
            masks_by_name_[name] = index;
            group_is_open_ = false;
        } else {
            add_to_group(index, clipped_by ? find_mask(*clipped_by, layer) : std::nullopt);
        }
    }

    std::optional<std::uint32_t> find_mask(std::string_view name, const Value& layer) const {
        if (const auto mask = masks_by_name_.find(name); mask != masks_by_name_.end()) return mask->second;
        if (!name.empty()) {
            layer.warning(concat("no mask named ", quote(name), " is above the layer that it clips"));
        }
        return std::nullopt;
    }

    void add_to_group(std::uint32_t layer, std::optional<std::uint32_t> mask) {
        if (!group_is_open_ || mask != group_mask_) {
            rig_.layer_groups.push_back({{layer, 0}, mask ? std::optional{rig_.layers[*mask]} : std::nullopt});
        }
        ++rig_.layer_groups.back().layers.count;
        group_is_open_ = true;
        group_mask_ = mask;
    }

    void read_keyframe(const Value& value) {
        Keyframe keyframe{.ticks = {0, 1}};
        const std::uint32_t first = next_index(rig_.elements);
        EffectReader effect;
        bool has_tween = false;
        for (const Value& member : value.members()) {
            if (member.is("I", "index")) {
                keyframe.ticks.first = member.integer(0, 0);
            } else if (member.is("DU", "duration")) {
                keyframe.ticks.count = member.integer(1, 0);
            } else if (member.is("E", "elements")) {
                for (const Value& element : member.items()) {
                    elements_.read(element);
                    keyframe.blank = false;
                }
            } else if (member.is("N", "name")) {
                keyframe.label = add_name(member.string());
            } else if (member.is("TWN", "tween")) {
                has_tween = true;
            } else if (member.is("SND", "Sound")) {
                member.warning("sound is not played");
            } else if (member.is("AS", "actionScript")) {
                member.warning("scripts are not run");
            } else {
                effect.read(member);
            }
        }
        if (has_tween && keyframe.ticks.count > 1) {
            value.warning("raw tweens are not played, so their keyframes are held; export with tweens baked");
        }
        keyframe.elements = added_since(first, rig_.elements);
        keyframe.effect = std::move(effect).add_to(rig_.effects);
        length_ = std::max(length_, keyframe.ticks.end());
        if (keyframe.ticks.count > 0) rig_.keyframes.push_back(keyframe);
    }

    std::uint32_t add_name(std::string_view name) {
        if (name.empty()) return 0;
        rig_.names.emplace_back(name);
        return next_index(rig_.names) - 1;
    }

    /// Sorts the keyframes from `first` on and trims overlaps. Only a hand-edited file needs it.
    void sort_keyframes(std::uint32_t first, const Value& layer) {
        const std::span keyframes = std::span{rig_.keyframes}.subspan(first);
        const auto clash = [](const Keyframe& a, const Keyframe& b) { return a.ticks.end() > b.ticks.first; };
        if (std::ranges::adjacent_find(keyframes, clash) == keyframes.end()) return;

        sort_range(keyframes, {},
                   [](const Keyframe& k) { return std::tuple{k.ticks.first, k.elements.first, k.elements.count}; });
        for (std::size_t i = 1; i < keyframes.size(); ++i) {
            if (!clash(keyframes[i - 1], keyframes[i])) continue;
            layer.warning("keyframes overlap, so each ends where the next starts");
            keyframes[i - 1].ticks.count = keyframes[i].ticks.first - keyframes[i - 1].ticks.first;
        }
        const auto emptied = std::ranges::remove(keyframes, 0U, [](const Keyframe& k) { return k.ticks.count; });
        rig_.keyframes.resize(rig_.keyframes.size() - emptied.size());
    }

    Rig& rig_;
    ElementReader& elements_;
    Tick length_ = 1;
    std::map<std::string_view, std::uint32_t> masks_by_name_;  ///< The nearest above, of each name.
    bool group_is_open_ = false;
    std::optional<std::uint32_t> group_mask_;
};

}  // namespace

void read_timeline(const Value& timeline, std::uint32_t symbol, Rig& rig, ElementReader& elements) {
    TimelineReader{rig, elements}.read(timeline, symbol);
}

}  // namespace kineo::detail::animate
