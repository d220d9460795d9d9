#include "world/tweens/numbers.hpp"

#include <cmath>
#include <utility>

#include "tween/tween_steps.hpp"

namespace kineo::detail {

Numbers::Number& Numbers::find_or_add(std::string_view name) {
    const auto found = numbers_.find(name);
    return found != numbers_.end() ? found->second : numbers_[std::string{name}];
}

std::optional<float> Numbers::value(std::string_view name) const {
    const auto found = numbers_.find(name);
    if (found == numbers_.end()) return std::nullopt;
    return found->second.values.shown(number_property);
}

void Numbers::set(std::string_view name, float value) {
    auto& [runs, values] = find_or_add(name);
    cancel_all(runs, values);
    values[number_property] = value;
}

TweenId Numbers::start(std::string_view name, const Tween& tween, const TweenOptions& options) {
    auto& [runs, values] = find_or_add(name);
    return detail::start(runs, values, tween, options);
}

bool Numbers::finish(std::string_view name) {
    const auto found = numbers_.find(name);
    if (found == numbers_.end()) return false;
    finish_all(found->second.runs, found->second.values);
    return true;
}

void Numbers::advance(Flicks dt, std::vector<SpriteEvent>& events) {
    fired_.clear();
    tagged_.clear();
    const TweenEvents sink{&fired_, &tagged_};
    for (auto& [name, number] : numbers_) detail::advance(number.runs, number.values, dt, &sink);
    for (const Event& event : fired_) events.push_back({event});
}

void Numbers::save(TweenWriter& out) const {
    out.bytes().put(static_cast<std::uint32_t>(numbers_.size()));
    for (const auto& [name, number] : numbers_) {
        out.bytes().put(name);
        out.put(number.runs, number.values.properties);
    }
}

void Numbers::restore(TweenReader& in) {
    ByteReader& bytes = in.bytes();
    ByName restored;
    for (auto left = bytes.get<std::uint32_t>(); left > 0 && bytes.ok(); --left) {
        const auto [entry, is_new] = restored.try_emplace(bytes.get_text());
        const TweenState state = in.get();
        if (!is_new) bytes.fail("has two numbers of one name");
        if (!std::isfinite(state.properties[number_property])) bytes.fail("has a number that is not finite");
        replace(entry->second.runs, entry->second.values, state.runs, state.properties);
    }
    if (bytes.ok()) numbers_ = std::move(restored);
}

}  // namespace kineo::detail
