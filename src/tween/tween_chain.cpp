#include "kineo/tween/tween_chain.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "kineo/tween/tweener.hpp"
#include "model/longest_time.hpp"
#include "tween/tween_steps.hpp"

namespace kineo {

using detail::as_property;
using detail::Extra;

TweenChain::TweenChain(Target target, Starter starter, std::string_view name)
    : target_{target}, starter_{std::move(starter)}, tag_{name} {}

TweenChain::~TweenChain() { start(); }

bool TweenChain::require(bool condition, std::string_view otherwise) {
    if (!condition && error_.empty()) error_ = otherwise;
    return error_.empty();
}

bool TweenChain::require_time(Flicks time) {
    require(time >= Flicks{}, "a time is negative");
    return require(time <= detail::longest_time, "the tween is longer than 30 days");
}

void TweenChain::extend_to(Flicks end) {
    if (require_time(end)) end_ = std::max(end_, end);
}

TweenChain& TweenChain::add(Kind kind, Property first, std::span<const double> values, Duration duration, Ease ease) {
    const auto fits = [](double value) { return std::abs(value) <= std::numeric_limits<float>::max(); };
    require(std::ranges::all_of(values, fits), "a value is not a number that a float can hold");
    require(ease.curve() <= Curve::elastic && ease.easing() <= Easing::in_out, "there is no such ease");
    require(starter_ != nullptr, "a step was added after the tween had started");
    if (!require_time(duration.flicks())) return *this;

    constexpr std::size_t usual_steps = 8;
    steps_.reserve(usual_steps);
    last_call_ = steps_.size();
    const bool shakes = kind == Kind::shake || kind == Kind::punch;
    auto id = static_cast<std::size_t>(shakes ? as_property(Extra::shake_x, static_cast<std::size_t>(first)) : first);
    for (const double value : values) {
        const Flicks begin = std::max(group_begin_, ends_[id]);
        steps_.push_back({kind, static_cast<Property>(id), ease, value, begin, duration.flicks()});
        extend_to(ends_[id++] = begin + duration.flicks());
    }
    return *this;
}

TweenChain& TweenChain::add_to_property(Kind kind, Property first, std::span<const double> values, Duration duration,
                                        Ease ease) {
    const auto id = static_cast<std::size_t>(first);
    require(target_ != Target::number, "a number has no properties");
    require(id < property_count, "there is no such property");
    require(id < detail::shake_count || (kind != Kind::shake && kind != Kind::punch),
            "only x, y, scale_x, scale_y and rotation can be shaken or punched");
    return add(kind, first, values, duration, ease);
}

TweenChain& TweenChain::add_to_member(Kind kind, Extra first, std::span<const double> values, Duration duration,
                                      Ease ease) {
    require(target_ == Target::sprite, "only a sprite of a World has a position, a tint, a size and a paint");
    return add(kind, as_property(first), values, duration, ease);
}

TweenChain& TweenChain::add_to_number(Kind kind, double value, Duration duration, Ease ease) {
    require(target_ == Target::number, "a step of a sprite's tween needs a property");
    return add(kind, detail::number_property, std::array{value}, duration, ease);
}

TweenChain& TweenChain::to(Property property, double value, Duration duration, Ease ease) {
    return add_to_property(Kind::to, property, std::array{value}, duration, ease);
}

TweenChain& TweenChain::by(Property property, double amount, Duration duration, Ease ease) {
    return add_to_property(Kind::by, property, std::array{amount}, duration, ease);
}

TweenChain& TweenChain::from(Property property, double value, Duration duration, Ease ease) {
    return add_to_property(Kind::from, property, std::array{value}, duration, ease);
}

TweenChain& TweenChain::scale_to(double scale, Duration duration, Ease ease) {
    return add_to_property(Kind::to, Property::scale_x, std::array{scale, scale}, duration, ease);
}

TweenChain& TweenChain::move_to(Vec2 position, Duration duration, Ease ease) {
    return add_to_member(Kind::to, Extra::position_x, std::array<double, 2>{position.x, position.y}, duration, ease);
}

TweenChain& TweenChain::move_by(Vec2 distance, Duration duration, Ease ease) {
    return add_to_member(Kind::by, Extra::position_x, std::array<double, 2>{distance.x, distance.y}, duration, ease);
}

TweenChain& TweenChain::tint_to(Color tint, Duration duration, Ease ease) {
    const std::array values{1.0 * tint.r, 1.0 * tint.g, 1.0 * tint.b, 1.0 * tint.a};
    return add_to_member(Kind::to, Extra::tint_red, values, duration, ease);
}

TweenChain& TweenChain::resize_to(Vec2 size, Duration duration, Ease ease) {
    require(size.x >= 0 && size.y >= 0, "a size is negative or not a number");
    return add_to_member(Kind::to, Extra::width, std::array<double, 2>{size.x, size.y}, duration, ease);
}

TweenChain& TweenChain::flash(Color color, Duration duration, Ease ease) {
    const auto added = [&](std::uint8_t channel) { return channel * color.a / (255.0 * 255.0); };
    const std::array values{added(color.r), added(color.g), added(color.b)};
    return add_to_member(Kind::flash, Extra::added_red, values, duration, ease);
}

TweenChain& TweenChain::shake(Property property, double amount, Duration duration) {
    return add_to_property(Kind::shake, property, std::array{amount}, duration, {});
}

TweenChain& TweenChain::shake(double amount, Duration duration) {
    return target_ == Target::number ? add_to_number(Kind::shake, amount, duration, {})
                                     : add(Kind::shake, Property::x, std::array{amount, amount}, duration, {});
}

TweenChain& TweenChain::punch(Property property, double amount, Duration duration) {
    return add_to_property(Kind::punch, property, std::array{amount}, duration, {});
}

TweenChain& TweenChain::to(double value, Duration duration, Ease ease) {
    return add_to_number(Kind::to, value, duration, ease);
}

TweenChain& TweenChain::by(double amount, Duration duration, Ease ease) {
    return add_to_number(Kind::by, amount, duration, ease);
}

TweenChain& TweenChain::from(double value, Duration duration, Ease ease) {
    return add_to_number(Kind::from, value, duration, ease);
}

TweenChain& TweenChain::punch(double amount, Duration duration) {
    return add_to_number(Kind::punch, amount, duration, {});
}

TweenChain& TweenChain::then() {
    group_begin_ = end_;
    last_call_ = steps_.size();
    return *this;
}

TweenChain& TweenChain::then(Property property, double value, Duration duration, Ease ease) {
    return then().to(property, value, duration, ease);
}

TweenChain& TweenChain::delay(Duration time) {
    if (!require_time(time.flicks())) return *this;
    if (last_call_ == steps_.size()) extend_to(group_begin_ += time.flicks());
    for (detail::TweenStep& step : std::span{steps_}.subspan(last_call_)) {
        step.begin += time.flicks();
        extend_to(ends_[static_cast<std::size_t>(step.property)] = step.begin + step.duration);
    }
    return *this;
}

TweenChain& TweenChain::repeat(int count) {
    require(count >= 1 && count <= std::numeric_limits<std::uint16_t>::max(), "a repeat is not from 1 to 65535");
    passes_ = static_cast<std::uint16_t>(count);
    return *this;
}

TweenChain& TweenChain::loop() {
    passes_ = 0;
    return *this;
}

TweenChain& TweenChain::yoyo() {
    yoyo_ = true;
    return *this;
}

TweenChain& TweenChain::stagger(Duration gap) {
    if (require_time(gap.flicks())) stagger_ = gap.flicks();
    return *this;
}

TweenChain& TweenChain::tag(std::string_view name) {
    tag_ = name;
    return *this;
}

TweenId TweenChain::start() {
    const Starter starter = std::exchange(starter_, nullptr);
    if (!starter || !error_.empty()) return id_;
    const TweenOptions options{.loop = passes_ == 0, .repeat = passes_, .ping_pong = yoyo_};
    const std::optional<TweenId> id = starter(detail::tween_of_steps(steps_, end_, std::move(tag_)), options, stagger_);
    require(id.has_value(), "the sprite's id is stale");
    id_ = id.value_or(TweenId::none);
    return id_;
}

}  // namespace kineo
