#include "formats/animate/survey.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "model/asset_data.hpp"

namespace kineo::animate {
namespace {

using detail::concat;
using detail::quote;
using detail::slice;

/// Groups, filters and points take memory too, so they count as the parts that would fit in it.
std::uint64_t in_parts(std::size_t bytes) { return (bytes + sizeof(PartDraft) - 1) / sizeof(PartDraft); }

class Surveyor {
public:
    Surveyor(const Rig& rig, detail::Reading& reading)
        : rig_{rig}, reading_{reading}, notes_(rig.symbols.size()), is_open_(rig.symbols.size()) {}

    void run(std::span<const ClipPlan> plans) {
        const bool complete = std::ranges::all_of(plans, [this](const ClipPlan& plan) { return visit_clip(plan); });
        for (std::size_t i = 0; i < notes_.size(); ++i) {
            std::optional<Diagnostic> missing = rig_.symbols[i].missing;
            const bool shown = notes_[i][0].tick.has_value();  // A stand-in has only tick 0.
            if (!missing || !(shown || complete)) continue;
            if (!shown) {
                missing->severity = Severity::warning;
                missing->message += ", but no clip shows it";
            }
            reading_.diagnostics.add(*std::move(missing));
        }
    }

private:
    /// What a symbol cost at one tick.
    struct Note {
        std::optional<Tick> tick{};
        std::uint64_t parts = 0;
        std::uint64_t visits = 0;
        std::size_t levels = 0;  ///< Of symbols, counting itself.
    };
    /// By tick, modulo their number. Most symbols are short, and are shown many times over.
    using Notes = std::array<Note, 8>;

    // Each of these is false once the survey has been stopped.

    bool visit_clip(const ClipPlan& plan) {
        plan_ = &plan;
        for (const Range run : plan.runs) spent_.frames += run.count;
        if (spent_.frames > limits_.frames) return over_limit("frames", "frames", limits_.frames);
        for (const Range run : plan.runs) {
            for (Tick tick = run.first; tick < run.end(); ++tick) {
                if (!visit_symbol(plan.symbol, tick)) return false;
            }
        }
        return true;
    }

    bool visit_symbol(std::uint32_t symbol, Tick tick) {
        Note& note = notes_[symbol][tick % std::tuple_size_v<Notes>];
        if (note.tick == tick && open_.size() + note.levels <= limits_.nesting) {
            deepest_ = std::max(deepest_, open_.size() + note.levels);
            return spend(note.parts, note.visits);
        }
        if (!open(symbol)) return false;
        const detail::Spent before = spent_;
        const std::size_t deepest_before = std::exchange(deepest_, open_.size());
        for (const Band& band : slice(rig_.bands, rig_.symbols[symbol].bands)) {
            if (band.mask && !(spend(in_parts(sizeof(GroupDraft)), 0) && visit_layer(*band.mask, tick))) return false;
            for (const Layer& layer : slice(rig_.layers, band.layers)) {
                if (!visit_layer(layer, tick)) return false;
            }
        }
        open_.pop_back();
        is_open_[symbol] = false;
        note = {tick, spent_.parts - before.parts, spent_.visits - before.visits, deepest_ - open_.size()};
        deepest_ = std::max(deepest_, deepest_before);
        return true;
    }

    bool visit_layer(const Layer& layer, Tick tick) {
        const Keyframe* keyframe = rig_.keyframe_at(layer, tick);
        if (keyframe == nullptr) return spend(0, 1);
        std::uint64_t parts = weight_of(keyframe->effect);
        for (const Element& element : slice(rig_.elements, keyframe->elements)) {
            parts += weight_of(element.effect);
            if (element.kind == Element::Kind::sprite) {
                ++parts;
            } else if (element.kind == Element::Kind::point) {
                parts += in_parts(sizeof(Point) + rig_.names[element.target].size());
            } else {
                const Tick length = rig_.symbols[element.target].length;
                if (!visit_symbol(element.target, element.playback.tick(tick - keyframe->ticks.first, length)))
                    return false;
            }
        }
        return spend(parts, 1 + keyframe->elements.count);
    }

    bool open(std::uint32_t symbol) {
        if (is_open_[symbol]) return refuse_cycle({std::ranges::find(open_, symbol), open_.end()});
        if (open_.size() >= limits_.nesting) return over_limit("levels of symbols", "nesting", limits_.nesting);
        open_.push_back(symbol);
        is_open_[symbol] = true;
        return true;
    }

    bool spend(std::uint64_t parts, std::uint64_t visits) {
        spent_.parts += parts;
        spent_.visits += visits;
        if (spent_.parts > most_parts_) return over_limit("parts", "parts", most_parts_);
        return spent_.visits <= most_visits_ || over_limit("visits to layers and elements", "visits", most_visits_);
    }

    bool over_limit(std::string_view what, std::string_view name, std::uint64_t limit) {
        return refuse(concat("there are more ", what, " than the limit ", name, "=", limit), Cause::over_limit);
    }

    bool refuse_cycle(std::span<const std::uint32_t> ring) {
        const std::string first = quote(rig_.symbols[ring.front()].name);
        std::string chain;
        for (const std::uint32_t symbol : ring) chain += concat(quote(rig_.symbols[symbol].name), " > ");
        return refuse(concat("the symbol ", first, " is inside itself: ", chain, first), Cause::bad_data);
    }

    bool refuse(std::string_view message, Cause cause) {
        reading_.diagnostics.error(reading_.builder.place, concat(detail::clip_subject(plan_->name), ": ", message),
                                   cause);
        return false;
    }

    [[nodiscard]] std::uint64_t weight_of(std::uint32_t effect) const {
        const Effect& used = rig_.effects[effect];
        return used.isolated ? in_parts(sizeof(GroupDraft) + used.filters.size() * sizeof(Filter)) : 0;
    }

    const Rig& rig_;
    detail::Reading& reading_;
    const Limits& limits_ = reading_.options.limits;
    detail::Spent& spent_ = reading_.spent;
    // However high the limits are set, sums of counts within these cannot overflow.
    const std::uint64_t most_parts_ = std::min<std::uint64_t>(limits_.parts, std::numeric_limits<std::int32_t>::max());
    const std::uint64_t most_visits_ =
        std::min<std::uint64_t>(limits_.visits, std::numeric_limits<std::int64_t>::max());
    std::vector<Notes> notes_;         ///< One for each symbol.
    std::vector<std::uint32_t> open_;  ///< The symbols being visited, outermost first.
    std::vector<bool> is_open_;        ///< The same, by symbol.
    std::size_t deepest_ = 0;          ///< The level reached since the innermost symbol was opened.
    const ClipPlan* plan_ = nullptr;
};

}  // namespace

void survey(const Rig& rig, std::span<const ClipPlan> plans, detail::Reading& reading) {
    Surveyor{rig, reading}.run(plans);
}

}  // namespace kineo::animate
