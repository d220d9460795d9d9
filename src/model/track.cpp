#include "kineo/model/track.hpp"

#include <cmath>

#include "model/keyframes.hpp"
#include "model/longest_time.hpp"
#include "model/text.hpp"

namespace kineo {

using detail::concat;

std::optional<std::string> detail::key_time_error(Flicks time) {
    if (time >= Flicks{} && time <= longest_time) return std::nullopt;
    return concat("the time ", to_seconds(time), " s is ", time < Flicks{} ? "negative" : "beyond 30 days");
}

Result<Track> Track::build(const std::vector<Key>& keys) {
    Diagnostics diagnostics;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto report = [&](std::string_view why) { diagnostics.error({}, concat("key ", i, ": ", why)); };
        if (const auto error = detail::key_time_error(keys[i].time.flicks())) report(*error);
        if (!std::isfinite(keys[i].value)) report(concat("the value ", keys[i].value, " is not finite"));
    }
    Track track;
    for (const Key* key : detail::in_time_order(keys))
        track.curve_.add(key->time.flicks(), key->ease, {&key->value, 1});
    return {std::move(track), std::move(diagnostics)};
}

double Track::sample(Duration time) const {
    if (curve_.empty()) return 0;
    const KeyPair pair = curve_.find(time.flicks());
    return detail::mix(curve_.value(pair.from), curve_.value(pair.to), curve_.weight(pair, time.flicks()));
}

Flicks Track::duration() const { return curve_.empty() ? Flicks{} : curve_.times.back(); }

}  // namespace kineo
