#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/world/world.hpp"
#include "tween/tween_playback.hpp"
#include "tween/tween_saving.hpp"

namespace kineo::detail {

/// The game's own numbers, by name. Each is a target of tweens.
class Numbers {
public:
    [[nodiscard]] std::optional<float> value(std::string_view name) const;
    /// Cancels its tweens.
    void set(std::string_view name, float value);
    /// A number that is new starts at 0.
    TweenId start(std::string_view name, const Tween& tween, const TweenOptions& options);
    /// False if there is no such number.
    bool finish(std::string_view name);

    /// Appends its events, which have no sprite.
    void advance(Flicks dt, std::vector<SpriteEvent>& events);

    void save(TweenWriter& out) const;
    /// Replaces every number, unless the bytes are damaged.
    void restore(TweenReader& in);

private:
    struct Number {
        TweenRuns runs;
        TweenValues values;
    };
    using ByName = std::map<std::string, Number, std::less<>>;

    [[nodiscard]] Number& find_or_add(std::string_view name);

    ByName numbers_;
    std::vector<Event> fired_;
    std::vector<Tween> tagged_;
};

}  // namespace kineo::detail
