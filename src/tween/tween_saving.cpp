#include "tween/tween_saving.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/longest_time.hpp"
#include "model/sort.hpp"
#include "model/text.hpp"
#include "tween/tween_bytes.hpp"
#include "tween/tween_clock.hpp"
#include "tween/tween_data.hpp"
#include "tween/tween_playback.hpp"

// A target is its last id, the count of its runs, 64 bits for the properties that are not at their defaults, and those.
// Then comes each run: a `SavedRun`, its tween unless an earlier run had it, a byte for whether it is in its first
// pass, 64 bits for the properties that it writes, and each track's base and origin.
// Version 2 has every property and no tweens. In version 1, a run is also just a `SavedRun` and the bases.
namespace kineo::detail {
namespace {

constexpr std::uint32_t tweens_version = 3;

struct SavedRun {
    std::uint64_t tween =
        0;  ///< Its number, counted from 0 in the order of writing. Before version 3, its fingerprint.
    std::int64_t time = 0;
    std::int32_t remainder = 0;
    std::int32_t speed = 0;
    std::uint16_t passes = 0;
    std::uint16_t ping_pong = 0;
    TweenId id = TweenId::none;
};

bool is_valid(const TweenClock& clock, Flicks duration) {
    const std::int64_t pass = pass_length(clock, duration);
    const bool at_end = clock.time == pass && clock.passes == 1 && clock.remainder == 0;
    return clock.time >= -longest_time.count() && (clock.time < pass || at_end) && (pass > 0 || clock.passes > 0) &&
           clock.remainder >= 0 && clock.remainder < unit_speed && clock.speed >= 0 && clock.speed <= fastest_speed;
}

std::string about_run(TweenId run, std::string_view what) {
    return concat("has a run, number ", static_cast<std::uint32_t>(run), ", ", what);
}

/// Reads what follows a run's tween. False if that is damaged.
bool get_tracks(ByteReader& in, std::uint32_t version, TweenRun& run) {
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

}  // namespace

TweenWriter::TweenWriter(ByteWriter& out) : out_{&out} { out.put(tweens_version); }

void TweenWriter::put(const TweenRuns& runs, const Properties& properties) {
    std::uint32_t count = 0;
    runs.for_each([&](const TweenRun&) { ++count; });
    out_->put(runs.last_id);
    out_->put(count);
    constexpr Properties defaults;
    PropertySet changed;
    for (std::size_t id = 0; id < property_count; ++id) {
        changed[id] = properties[static_cast<Property>(id)] != defaults[static_cast<Property>(id)];
    }
    out_->put(std::uint64_t{changed.to_ullong()});
    for_each_in(changed, [&](Property property) { out_->put(properties[property]); });
    runs.for_each([&](const TweenRun& run) { put_run(run); });
}

void TweenWriter::put_run(const TweenRun& run) {
    ByteWriter keys;
    put_tween_keys(keys, run.tween);
    std::string key{reinterpret_cast<const char*>(keys.bytes.data()), keys.bytes.size()};
    const auto [tween, is_new] = numbers_.try_emplace(std::move(key), static_cast<std::uint32_t>(numbers_.size()));
    const TweenClock& clock = run.clock;
    out_->put(SavedRun{tween->second, clock.time, clock.remainder, run.speed, clock.passes, clock.ping_pong, run.id});
    if (is_new) out_->append(keys.bytes);
    out_->put(static_cast<std::uint8_t>(clock.first_pass));
    out_->put(std::uint64_t{run.written.to_ullong()});
    for (const auto [base, origin] : run.starts) {
        out_->put(base);
        out_->put(origin);
    }
}

TweenReader::TweenReader(ByteReader& in, std::span<const Tween> known) : in_{&in}, version_{in.get<std::uint32_t>()} {
    in.check_version(version_, tweens_version);
    for (const Tween& tween : known) {
        if (tween) known_.emplace(TweenData::of(tween).fingerprint, tween);
    }
}

TweenState TweenReader::get() {
    TweenState state;
    state.runs.last_id = in_->get<TweenId>();
    const auto count = in_->get<std::uint32_t>();
    constexpr std::uint64_t every_property = (std::uint64_t{1} << property_count) - 1;
    const std::uint64_t changed = version_ > 2 ? in_->get<std::uint64_t>() : every_property;
    if (changed > every_property) in_->fail("has a property that does not exist");
    for_each_in(changed & every_property, [&](Property property) { state.properties[property] = in_->get<float>(); });

    std::vector<TweenId> ids;
    while (ids.size() < count && in_->ok()) {
        TweenRun run = get_run();
        ids.push_back(run.id);
        if (in_->ok()) add_run(state.runs, std::move(run));
    }
    sort_range(ids);
    if (std::ranges::adjacent_find(ids) != ids.end()) in_->fail("has two runs of one number");
    return state;
}

TweenRun TweenReader::get_run() {
    const auto saved = in_->get<SavedRun>();
    TweenRun run{.tween = get_tween(saved.tween, saved.id),
                 .clock = {saved.time, saved.remainder, saved.speed, saved.passes, saved.ping_pong != 0},
                 .id = saved.id,
                 .speed = saved.speed};
    if (!get_tracks(*in_, version_, run) || saved.id == TweenId::none || saved.ping_pong > 1 ||
        !is_valid(run.clock, run.tween.duration())) {
        in_->fail(about_run(saved.id, "that is damaged"));
    }
    return run;
}

Tween TweenReader::get_tween(std::uint64_t key, TweenId run) {
    if (version_ < 3) {
        if (const auto found = known_.find(key); found != known_.end()) return found->second;
        if (key != TweenData::of({}).fingerprint) in_->fail(about_run(run, "whose tween is not among those given"));
        return {};
    }
    if (key == tweens_.size()) {
        const Tween read = get_tween_keys(*in_);
        const auto found = known_.find(TweenData::of(read).fingerprint);
        tweens_.push_back(found != known_.end() ? found->second : read);
    }
    if (key < tweens_.size()) return tweens_[static_cast<std::size_t>(key)];
    in_->fail(about_run(run, "whose tween is missing"));
    return {};
}

}  // namespace kineo::detail
