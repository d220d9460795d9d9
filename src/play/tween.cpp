#include <cmath>

#include "play/tween_data.hpp"

namespace kineo {

using detail::TweenData;

const TweenData& TweenData::of(const Tween& tween) {
    static const TweenData nothing{.strands = {{.keys = {Strand::Key{}}}}};
    return tween ? *tween.data_ : nothing;
}

Tween TweenData::share(TweenData data) {
    Tween tween;
    tween.data_ = std::make_shared<const TweenData>(std::move(data));
    return tween;
}

void TweenData::read_bases(const Properties& base, std::span<float> bases) const {
    std::ranges::transform(properties, bases.begin(), [&](Property property) {
        return std::isnan(base[property]) ? 0 : to_float(base[property]);
    });
}

void TweenData::write(std::span<const float> bases, Flicks time, Properties& out) const {
    for (const Strand& strand : strands) {
        const KeyPair pair = keys_around(strand.keys, time);
        const double amount = eased(strand.keys, pair, time);
        for (std::size_t i = 0; i < strand.tracks.size(); ++i) {
            out[properties[strand.tracks[i]]] = strand.value(i, bases[strand.tracks[i]], pair, amount);
        }
    }
}

Properties Tween::sample(const Properties& base, Duration time) const {
    std::array<float, property_count> bases{};
    TweenData::of(*this).read_bases(base, bases);
    Properties out = base;
    TweenData::of(*this).write(bases, time.flicks(), out);
    return out;
}

Flicks Tween::duration() const { return TweenData::of(*this).duration; }
std::span<const Property> Tween::properties() const { return TweenData::of(*this).properties; }
std::span<const Flicks> Tween::key_times() const { return TweenData::of(*this).key_times; }

}  // namespace kineo
