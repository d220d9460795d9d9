#include <algorithm>
#include <array>
#include <limits>

#include "formats/animate/clip_plan.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail::animate {
namespace {

/// Groups, filters and points count against `Limits::parts` by their size in memory.
std::uint64_t in_parts(std::size_t bytes) { return (bytes + sizeof(PartDraft) - 1) / sizeof(PartDraft); }

class LimitChecker {
public:
    LimitChecker(const Rig& rig, ReadContext& context)
        : rig_{rig}, context_{context}, costs_(rig.symbols.size()), is_open_(rig.symbols.size()) {}

    void run(std::span<const ClipPlan> plans) {
        const bool complete = std::ranges::all_of(plans, [this](const ClipPlan& plan) { return visit_clip(plan); });
        for (std::size_t i = 0; i < costs_.size(); ++i) {
            std::optional<Diagnostic> missing = rig_.symbols[i].missing;
            const bool shown = costs_[i][0].tick.has_value();  // A placeholder has only tick 0.
            if (!missing || !(shown || complete)) continue;
            if (!shown) {
                missing->severity = Severity::warning;
                missing->message += ", but no clip shows it";
            }
            context_.diagnostics.add(*std::move(missing));
        }
    }

private:
    /// What a symbol cost at one tick.
    struct CachedCost {
        std::optional<Tick> tick{};
        std::uint64_t parts = 0;
        std::uint64_t visits = 0;
        std::size_t levels = 0;  ///< The depth of nested symbols, including this one.
    };
    /// Indexed by tick modulo the size. Most symbols are short, and are shown many times.
    using CostCache = std::array<CachedCost, 8>;

    // Each of these returns false once an error has stopped the check.

    bool visit_clip(const ClipPlan& plan) {
        plan_ = &plan;
        for (const Range run : plan.runs) usage_.frames += run.count;
        if (usage_.frames > limits_.frames) return over_limit("frames", "frames", limits_.frames);
        for (const Range run : plan.runs) {
            for (Tick tick = run.first; tick < run.end(); ++tick) {
                if (!visit_symbol(plan.symbol, tick)) return false;
            }
        }
        return true;
    }

    bool visit_symbol(std::uint32_t symbol, Tick tick) {
        CachedCost& cached = costs_[symbol][tick % std::tuple_size_v<CostCache>];
        if (cached.tick == tick && open_.size() + cached.levels <= limits_.nesting) {
            deepest_ = std::max(deepest_, open_.size() + cached.levels);
            return add_cost(cached.parts, cached.visits);
        }
        if (!open(symbol)) return false;
        const LimitUsage before = usage_;
        const std::size_t deepest_before = std::exchange(deepest_, open_.size());
        for (const LayerGroup& layer_group : slice(rig_.layer_groups, rig_.symbols[symbol].layer_groups)) {
            if (layer_group.mask &&
                !(add_cost(in_parts(sizeof(GroupDraft)), 0) && visit_layer(*layer_group.mask, tick)))
                return false;
            for (const Layer& layer : slice(rig_.layers, layer_group.layers)) {
                if (!visit_layer(layer, tick)) return false;
            }
        }
        open_.pop_back();
        is_open_[symbol] = false;
        cached = {tick, usage_.parts - before.parts, usage_.visits - before.visits, deepest_ - open_.size()};
        deepest_ = std::max(deepest_, deepest_before);
        return true;
    }

    bool visit_layer(const Layer& layer, Tick tick) {
        const Keyframe* keyframe = rig_.keyframe_at(layer, tick);
        if (keyframe == nullptr) return add_cost(0, 1);
        std::uint64_t parts = cost_of(keyframe->effect);
        for (const Element& element : slice(rig_.elements, keyframe->elements)) {
            parts += cost_of(element.effect);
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
        return add_cost(parts, 1 + keyframe->elements.count);
    }

    bool open(std::uint32_t symbol) {
        if (is_open_[symbol]) return report_cycle({std::ranges::find(open_, symbol), open_.end()});
        if (open_.size() >= limits_.nesting) return over_limit("levels of symbols", "nesting", limits_.nesting);
        open_.push_back(symbol);
        is_open_[symbol] = true;
        return true;
    }

    bool add_cost(std::uint64_t parts, std::uint64_t visits) {
        usage_.parts += parts;
        usage_.visits += visits;
        if (usage_.parts > max_parts_) return over_limit("parts", "parts", max_parts_);
        return usage_.visits <= max_visits_ || over_limit("visits to layers and elements", "visits", max_visits_);
    }

    bool over_limit(std::string_view what, std::string_view name, std::uint64_t limit) {
        return add_error(concat("there are more ", what, " than the limit ", name, "=", limit), Cause::over_limit);
    }

    bool report_cycle(std::span<const std::uint32_t> cycle) {
        const std::string first = quote(rig_.symbols[cycle.front()].name);
        std::string chain;
        for (const std::uint32_t symbol : cycle) chain += concat(quote(rig_.symbols[symbol].name), " > ");
        return add_error(concat("the symbol ", first, " is inside itself: ", chain, first), Cause::bad_data);
    }

    bool add_error(std::string_view message, Cause cause) {
        context_.diagnostics.error(context_.builder.place, concat(clip_label(plan_->name), ": ", message), cause);
        return false;
    }

    [[nodiscard]] std::uint64_t cost_of(std::uint32_t effect) const {
        const Effect& used = rig_.effects[effect];
        return used.isolated ? in_parts(sizeof(GroupDraft) + used.filters.size() * sizeof(Filter)) : 0;
    }

    const Rig& rig_;
    ReadContext& context_;
    const Limits& limits_ = context_.options.limits;
    LimitUsage& usage_ = context_.usage;
    // Clamped so that sums cannot overflow, however high the limits are set.
    const std::uint64_t max_parts_ = std::min<std::uint64_t>(limits_.parts, std::numeric_limits<std::int32_t>::max());
    const std::uint64_t max_visits_ = std::min<std::uint64_t>(limits_.visits, std::numeric_limits<std::int64_t>::max());
    std::vector<CostCache> costs_;     ///< One for each symbol.
    std::vector<std::uint32_t> open_;  ///< The symbols being visited, outermost first.
    std::vector<bool> is_open_;        ///< The same, by symbol.
    std::size_t deepest_ = 0;          ///< The level reached since the innermost symbol was opened.
    const ClipPlan* plan_ = nullptr;
};

}  // namespace

void check_limits(const Rig& rig, std::span<const ClipPlan> plans, ReadContext& context) {
    LimitChecker{rig, context}.run(plans);
}

}  // namespace kineo::detail::animate
