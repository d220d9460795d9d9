#include <cmath>

#include "model/text.hpp"
#include "play/saved_bytes.hpp"
#include "play/tween_clock.hpp"
#include "play/tween_data.hpp"
#include "play/tween_rules.hpp"

// A saved Tweener is a header, the properties in the order of `Property`, then each run followed by its bases.
namespace kineo {
namespace {

using detail::concat;
using detail::TweenData;
using detail::TweenRun;

constexpr std::uint32_t tweener_version = 1;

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

Diagnostic tweener_refusal(std::string_view why) {
    return {Severity::error, Place{}, concat("the saved tweener ", why)};
}

bool fits(const detail::TweenClock& clock, Flicks duration) {
    const std::int64_t pass = detail::pass_length(clock, duration);
    const bool run_out = clock.time == pass && clock.passes == 1 && clock.remainder == 0;
    return clock.time >= 0 && (clock.time < pass || run_out) && clock.remainder >= 0 &&
           clock.remainder < detail::unit_speed && clock.speed >= 0 && clock.speed <= detail::fastest_speed;
}

Result<TweenRun> get_run(detail::ByteReader& in, std::span<const Tween> tweens) {
    const auto saved = in.get<SavedRun>();
    if (!in.sound()) return tweener_refusal("is cut short");
    const auto about_run = [&](std::string_view why) {
        return tweener_refusal(concat("has a run, number ", static_cast<std::uint32_t>(saved.id), ", ", why));
    };
    const auto tween = std::ranges::find(tweens, saved.fingerprint,
                                         [](const Tween& candidate) { return TweenData::of(candidate).fingerprint; });
    if (tween == tweens.end() && saved.fingerprint != TweenData::of({}).fingerprint) {
        return about_run("whose tween is not among those given");
    }

    TweenRun run{tween == tweens.end() ? Tween{} : *tween,
                 {},
                 {saved.time, saved.remainder, saved.speed, saved.passes, saved.ping_pong != 0},
                 saved.id};
    if (saved.id == TweenId::none || saved.ping_pong > 1 || !fits(run.clock, run.tween.duration())) {
        return about_run("that is damaged");
    }
    run.bases.resize(run.tween.properties().size());
    for (float& base : run.bases) {
        base = in.get<float>();
        if (!in.sound()) return tweener_refusal("is cut short");
        if (!std::isfinite(base)) return about_run("that is damaged");
    }
    return run;
}

}  // namespace

std::vector<std::byte> Tweener::save() const {
    detail::ByteWriter out;
    out.put(SavedHeader{.last_id = runs_.last_id, .runs = static_cast<std::uint32_t>(runs_.list.size())});
    for (std::size_t id = 0; id < property_count; ++id) out.put(properties_[static_cast<Property>(id)]);
    for (const auto& [tween, bases, clock, id] : runs_.list) {
        out.put(SavedRun{TweenData::of(tween).fingerprint, clock.time, clock.remainder, clock.speed, clock.passes,
                         clock.ping_pong, id});
        for (const float base : bases) out.put(base);
    }
    return std::move(out.bytes);
}

Result<void> Tweener::restore(std::span<const std::byte> saved, std::span<const Tween> tweens) {
    detail::ByteReader in{saved};
    const auto header = in.get<SavedHeader>();
    if (!in.sound()) return tweener_refusal("is cut short");
    if (header.version != tweener_version) {
        return tweener_refusal(
            concat("has version ", header.version, "; this release reads version ", tweener_version));
    }
    Tweener restored;
    restored.runs_.last_id = header.last_id;
    for (std::size_t id = 0; id < property_count; ++id) {
        restored.properties_[static_cast<Property>(id)] = in.get<float>();
    }
    if (!in.sound()) return tweener_refusal("is cut short");
    for (std::uint32_t i = 0; i < header.runs; ++i) {
        Result<TweenRun> run = get_run(in, tweens);
        if (!run) return run.diagnostics();
        if (restored.running(run->id)) return tweener_refusal("has two runs of one number");
        restored.runs_.list.push_back(*std::move(run));
    }
    if (in.left() > 0) return tweener_refusal(concat("has ", in.left(), " bytes too many"));
    detail::show(restored.runs_, restored.properties_);
    *this = std::move(restored);
    return {};
}

}  // namespace kineo
