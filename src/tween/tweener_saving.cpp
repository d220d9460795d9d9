#include <algorithm>
#include <cmath>
#include <utility>

#include "model/saved_bytes.hpp"
#include "model/text.hpp"
#include "tween/tween_clock.hpp"
#include "tween/tween_data.hpp"
#include "tween/tween_playback.hpp"

// A saved Tweener is a header, the properties in the order of `Property`, then each run: a `SavedRun`, a byte for
// whether it is in its first pass, 64 bits for the properties that it writes, and each track's base and origin.
// In version 1 a run is a `SavedRun` and the bases.
namespace kineo {
namespace {

using detail::concat;
using detail::TweenData;
using detail::TweenRun;

constexpr std::uint32_t tweener_version = 2;

struct SavedHeader {
    std::uint32_t version = tweener_version;
    TweenId last_id = TweenId::none;
    std::uint32_t runs = 0;
};

struct SavedRun {
    std::uint64_t fingerprint = 0;
    std::int64_t time = 0;
    std::int32_t remainder = 0;
    std::int32_t speed = 0;
    std::uint16_t passes = 0;
    std::uint16_t ping_pong = 0;
    TweenId id = TweenId::none;
};

bool is_valid(const detail::TweenClock& clock, Flicks duration) {
    const std::int64_t pass = detail::pass_length(clock, duration);
    const bool at_end = clock.time == pass && clock.passes == 1 && clock.remainder == 0;
    return clock.time >= 0 && (clock.time < pass || at_end) && clock.remainder >= 0 &&
           clock.remainder < detail::unit_speed && clock.speed >= 0 && clock.speed <= detail::fastest_speed;
}

using FingerprintedTween = std::pair<std::uint64_t, const Tween*>;

std::vector<FingerprintedTween> sorted_by_fingerprint(std::span<const Tween> tweens) {
    std::vector<FingerprintedTween> sorted;
    sorted.reserve(tweens.size());
    for (const Tween& tween : tweens) sorted.emplace_back(TweenData::of(tween).fingerprint, &tween);
    std::ranges::sort(sorted);
    return sorted;
}

/// Reads what follows a `SavedRun`. False if that is damaged.
bool get_tracks(detail::ByteReader& in, std::uint32_t version, TweenRun& run) {
    const TweenData& tween = TweenData::of(run.tween);
    const std::uint64_t all = tween.written.to_ullong();
    const std::uint8_t first_pass = version > 1 ? in.get<std::uint8_t>() : std::uint8_t{};
    const std::uint64_t written = version > 1 ? in.get<std::uint64_t>() : all;
    run.clock.first_pass = first_pass != 0;
    run.written = written;
    bool valid = first_pass <= 1 && (written & ~all) == 0 && (written != 0 || all == 0);
    run.starts.resize(tween.properties.size());
    for (auto& [base, origin] : run.starts) {
        base = in.get<float>();
        origin = version > 1 ? in.get<float>() : base;
        valid = valid && std::isfinite(base) && std::isfinite(origin);
    }
    return valid;
}

/// The result is usable only if `in` is still ok.
TweenRun get_run(detail::ByteReader& in, std::uint32_t version, std::span<const FingerprintedTween> tweens) {
    const auto saved = in.get<SavedRun>();
    const auto fail = [&](std::string_view why) {
        in.fail(concat("has a run, number ", static_cast<std::uint32_t>(saved.id), ", ", why));
    };
    const auto tween = std::ranges::lower_bound(tweens, saved.fingerprint, {}, &FingerprintedTween::first);
    const bool found = tween != tweens.end() && tween->first == saved.fingerprint;
    if (!found && saved.fingerprint != TweenData::of({}).fingerprint) fail("whose tween is not among those given");

    TweenRun run{.tween = found ? *tween->second : Tween{},
                 .clock = {saved.time, saved.remainder, saved.speed, saved.passes, saved.ping_pong != 0},
                 .id = saved.id,
                 .speed = saved.speed};
    if (!get_tracks(in, version, run) || saved.id == TweenId::none || saved.ping_pong > 1 ||
        !is_valid(run.clock, run.tween.duration())) {
        fail("that is damaged");
    }
    return run;
}

}  // namespace

std::vector<std::byte> Tweener::save() const {
    detail::ByteWriter out;
    SavedHeader header{.last_id = runs_.last_id};
    runs_.for_each([&](const TweenRun&) { ++header.runs; });
    out.put(header);
    for (std::size_t id = 0; id < property_count; ++id) out.put(properties_[static_cast<Property>(id)]);
    runs_.for_each([&](const TweenRun& run) {
        const detail::TweenClock& clock = run.clock;
        out.put(SavedRun{TweenData::of(run.tween).fingerprint, clock.time, clock.remainder, run.speed, clock.passes,
                         clock.ping_pong, run.id});
        out.put(static_cast<std::uint8_t>(clock.first_pass));
        out.put(std::uint64_t{run.written.to_ullong()});
        for (const auto [base, origin] : run.starts) {
            out.put(base);
            out.put(origin);
        }
    });
    return std::move(out.bytes);
}

Result<void> Tweener::restore(std::span<const std::byte> saved, std::span<const Tween> tweens) {
    detail::ByteReader in{saved, "tweener"};
    const auto header = in.get<SavedHeader>();
    in.check_version(header.version, tweener_version);
    Tweener restored;
    restored.runs_.last_id = header.last_id;
    for (std::size_t id = 0; id < property_count; ++id) {
        restored.properties_[static_cast<Property>(id)] = in.get<float>();
    }
    const std::vector<FingerprintedTween> candidates = sorted_by_fingerprint(tweens);
    std::vector<TweenId> ids;
    for (std::uint32_t i = 0; i < header.runs && in.ok(); ++i) {
        TweenRun run = get_run(in, header.version, candidates);
        ids.push_back(run.id);
        if (in.ok()) detail::add_run(restored.runs_, std::move(run));
    }
    std::ranges::sort(ids);
    if (std::ranges::adjacent_find(ids) != ids.end()) in.fail("has two runs of one number");
    if (Result<void> result = in.finish(); !result) return result;

    detail::write_current(restored.runs_, restored.properties_);
    *this = std::move(restored);
    return {};
}

}  // namespace kineo
