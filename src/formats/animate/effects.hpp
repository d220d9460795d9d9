#pragma once

#include <optional>

#include "formats/animate/rig.hpp"
#include "parse/fast_json.hpp"

namespace kineo::detail::animate {

using fast_json::Value;

/// Gathers the colour, blend mode and filters from among the members of an instance or a keyframe.
class EffectReader {
public:
    /// Does nothing if the member is none of the three.
    void read(const Value& member);
    /// Sets a blend code from the instance's name, unless a member has set one.
    void suggest_blend(int code, const Value& owner);

    /// Returns the index in `effects`.
    [[nodiscard]] std::uint32_t add_to(std::vector<Effect>& effects) && {
        if (!effect_) return 0;
        effects.push_back(*std::move(effect_));
        return next_index(effects) - 1;
    }

private:
    [[nodiscard]] Effect& effect() { return effect_ ? *effect_ : effect_.emplace(); }
    void set_blend(int code, const Value& where);

    std::optional<Effect> effect_;
    bool has_blend_ = false;
};

/// Reads "#RRGGBB" or "#RRGGBBAA".
[[nodiscard]] Color read_color(const Value& value, Color fallback);

/// Adds an instance's or a keyframe's `filters` to `effect`. They may be an array or an object.
void read_filters(const Value& filters, Effect& effect);

}  // namespace kineo::detail::animate
