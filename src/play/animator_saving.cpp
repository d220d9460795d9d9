#include <concepts>
#include <cstring>

#include "kineo/play/animator.hpp"
#include "model/text.hpp"
#include "play/graph_data.hpp"

// A saved Animator is its version, the state's name, its laps, what it owes, and a count of parameters, each a name,
// the index of its type in `ParameterValue`, and a value. A text is its length and its bytes.
namespace kineo {
namespace {

using detail::concat;
using detail::quote;

constexpr std::uint32_t animator_version = 1;

template <class T>
concept Number = std::integral<T> || std::floating_point<T>;

struct Writer {
    std::vector<std::byte> bytes;

    void put(Number auto number) { append(&number, sizeof number); }

    void put(std::string_view text) {
        put(static_cast<std::uint32_t>(text.size()));
        append(text.data(), text.size());
    }

    void append(const void* data, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<const std::byte*>(data)[i]);
    }
};

/// Gives zeros once it has met something wrong.
class Reader {
public:
    explicit Reader(std::span<const std::byte> bytes) : rest_{bytes} {}

    [[nodiscard]] bool sound() const { return sound_; }
    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    template <Number T>
    T number() {
        T value{};
        if (const std::span<const std::byte> bytes = take(sizeof value); sound_) {
            std::memcpy(&value, bytes.data(), sizeof value);
        }
        return value;
    }

    std::uint8_t up_to(std::uint8_t most) {
        const auto value = number<std::uint8_t>();
        sound_ = sound_ && value <= most;
        return sound_ ? value : 0;
    }

    std::string text() {
        const std::span<const std::byte> bytes = take(number<std::uint32_t>());
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    ParameterValue value() {
        switch (up_to(3)) {
            case 0: return up_to(1) == 1;
            case 1: return number<int>();
            case 2: return number<double>();
            default: return text();
        }
    }

private:
    std::span<const std::byte> take(std::size_t size) {
        sound_ = sound_ && size <= rest_.size();
        const std::span<const std::byte> taken = rest_.first(sound_ ? size : 0);
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    std::span<const std::byte> rest_;
    bool sound_ = true;
};

Diagnostic animator_refusal(std::string_view why) {
    return {Severity::error, Place{}, concat("the saved animator ", why)};
}

}  // namespace

std::vector<std::byte> Animator::save() const {
    Writer out;
    out.put(animator_version);
    out.put(state());
    out.put(laps_);
    out.put(static_cast<std::uint8_t>(owed_));
    out.put(static_cast<std::uint32_t>(values_.size()));
    for (std::size_t i = 0; i < values_.size(); ++i) {
        out.put(graph_.definition().parameters[i].name);
        out.put(static_cast<std::uint8_t>(values_[i].index()));
        std::visit([&](const auto& value) { out.put(value); }, values_[i]);
    }
    return std::move(out.bytes);
}

Result<void> Animator::restore(std::span<const std::byte> saved) {
    Reader in{saved};
    if (const auto version = in.number<std::uint32_t>(); in.sound() && version != animator_version) {
        return animator_refusal(concat("has version ", version, "; this release reads version ", animator_version));
    }
    Animator restored{graph_};
    const std::string name = in.text();
    restored.laps_ = in.number<std::int64_t>();
    restored.owed_ = Owed{in.up_to(static_cast<std::uint8_t>(Owed::requested_restart))};

    Diagnostics diagnostics;
    for (auto left = in.number<std::uint32_t>(); left > 0 && in.sound(); --left) {
        const std::string parameter = in.text();
        const ParameterValue value = in.value();
        if (restored.assign(parameter, value)) continue;
        diagnostics.warning({}, concat("the saved value ", to_string(value), " is ignored: the graph has no parameter ",
                                       quote(parameter), " that can hold it"));
    }
    if (!in.sound() || !in.at_end() || restored.laps_ < 0) return animator_refusal("is damaged");

    const std::optional<std::uint32_t> position = detail::GraphData::of(graph_).states.find(name);
    if (!position && (graph_ || !name.empty())) {
        return animator_refusal(concat("is in the state ", quote(name), ", which the graph lacks"));
    }
    restored.state_ = position.value_or(0);
    *this = std::move(restored);
    return diagnostics;
}

}  // namespace kineo
