#include "kineo/model/track.hpp"

#include <cmath>

#include "model/keyframes.hpp"
#include "model/longest_time.hpp"
#include "model/text.hpp"

namespace kineo {

using detail::concat;

std::optional<std::string> detail::fault_of_key_time(Flicks time) {
    if (time >= Flicks{} && time <= longest_time) return std::nullopt;
    return concat("the time ", to_seconds(time), " s is ", time < Flicks{} ? "negative" : "beyond 30 days");
}

Result<Track> Track::build(const std::vector<Key>& keys) {
    Diagnostics diagnostics;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto refuse = [&](std::string_view why) { diagnostics.error({}, concat("key ", i, ": ", why)); };
        if (const auto fault = detail::fault_of_key_time(keys[i].time.flicks())) refuse(*fault);
        if (!std::isfinite(keys[i].value)) refuse(concat("the value ", keys[i].value, " is not finite"));
    }
    Track track;
    for (const Key* key : detail::in_time_order(keys)) track.keys_.push_back(*key);
    return {std::move(track), std::move(diagnostics)};
}

double Track::sample(Duration time) const {
    if (keys_.empty()) return 0;
    const detail::KeyPair pair = detail::keys_around(keys_, time.flicks());
    return detail::mix(keys_[pair.from].value, keys_[pair.to].value, detail::eased(keys_, pair, time.flicks()));
}

Flicks Track::duration() const { return keys_.empty() ? Flicks{} : keys_.back().time.flicks(); }

}  // namespace kineo
