#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/filter.hpp"
#include "kineo/model/frame.hpp"

// An export as a tree of timelines, independent of dialect and with names resolved. Ranges index the arrays of `Rig`.
namespace kineo::detail::animate {

using Tick = std::uint32_t;

/// What an instance or a keyframe does to all that it shows.
struct Effect {
    Paint paint{};
    std::vector<Filter> filters{};
    bool isolated = false;  ///< It has the layer blend mode or a filter, even one that is not drawn.
};

enum class Loop : std::uint8_t { loop, once, single_frame, loop_reverse, once_reverse };

/// How an instance runs through its symbol's timeline.
struct Playback {
    Loop loop = Loop::loop;
    int first = 0;  ///< May be past the end.
    int last = -1;  ///< Inclusive; negative for none.

    /// `age` counts from the start of the instance's keyframe.
    [[nodiscard]] Tick tick(Tick age, Tick length) const {
        if (length == 1) return 0;
        const std::int64_t onward = std::int64_t{first} + age;
        const bool plain = (loop == Loop::loop || loop == Loop::once) && last < 0 && first >= 0 && onward < length;
        return plain ? static_cast<Tick>(onward) : tick_in_any_mode(age, length);
    }

private:
    [[nodiscard]] Tick tick_in_any_mode(Tick age, Tick length) const;
};

struct Element {
    enum class Kind : std::uint8_t { sprite, symbol, point };

    Affine matrix{};
    Kind kind = Kind::sprite;
    std::uint32_t target = 0;  ///< By kind: a `RegionId`, or an index into `symbols` or `names`.
    std::uint32_t effect = 0;
    Playback playback{};
};

struct Keyframe {
    Range ticks{};
    Range elements{};  ///< Bottom first.
    std::uint32_t effect = 0;
    std::uint32_t label = 0;  ///< In `names`.
    bool blank = true;        ///< It has no element in the file, not even one that is skipped.
};

struct Layer {
    Range keyframes{};  ///< In order, and none overlaps another.
};

/// Adjacent layers that are drawn through the same mask, or through none.
struct LayerGroup {
    Range layers{};  ///< Top first.
    std::optional<Layer> mask{};
};

struct Symbol {
    std::string name{};
    Range layers{};        ///< Top first, masks among them.
    Range layer_groups{};  ///< Top first.
    Tick length = 1;
    /// Set on an empty placeholder for a missing symbol or sprite: the error to report if a clip shows it.
    std::optional<Diagnostic> missing{};
};

struct Rig {
    std::string document_name{};
    double frame_rate = 24;
    std::vector<Symbol> symbols{Symbol{}};  ///< The first is the main timeline.
    std::vector<LayerGroup> layer_groups{};
    std::vector<Layer> layers{};
    std::vector<Keyframe> keyframes{};
    std::vector<Element> elements{};
    std::vector<Effect> effects{Effect{}};          ///< The first does nothing.
    std::vector<std::string> names{std::string{}};  ///< Of labels and points. The first stands for none.

    /// Null if the layer shows nothing then.
    [[nodiscard]] const Keyframe* keyframe_at(const Layer& layer, Tick tick) const;
};

inline const Keyframe* Rig::keyframe_at(const Layer& layer, Tick tick) const {
    const std::span<const Keyframe> all = std::span{keyframes}.subspan(layer.keyframes.first, layer.keyframes.count);
    if (all.size() == 1) return tick >= all[0].ticks.first && tick < all[0].ticks.end() ? all.data() : nullptr;
    // Animate writes a tween as one keyframe for each tick.
    if (tick < all.size() && all[tick].ticks.first == tick) return &all[tick];
    const auto found = std::ranges::partition_point(all, [tick](const Keyframe& k) { return k.ticks.end() <= tick; });
    return found != all.end() && found->ticks.first <= tick ? &*found : nullptr;
}

inline constexpr std::uint32_t main_symbol = 0;

/// The index that the next item will get.
template <class T>
[[nodiscard]] std::uint32_t next_index(const std::vector<T>& items) {
    return static_cast<std::uint32_t>(items.size());
}

/// The items added since `first` was the next index.
template <class T>
[[nodiscard]] Range added_since(std::uint32_t first, const std::vector<T>& items) {
    return {first, next_index(items) - first};
}

struct NameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

/// Indices by name. A look-up does not allocate.
using NameTable = std::unordered_map<std::string, std::uint32_t, NameHash, std::equal_to<>>;

}  // namespace kineo::detail::animate
