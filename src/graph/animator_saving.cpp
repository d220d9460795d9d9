#include "graph/graph_data.hpp"
#include "kineo/graph/animator.hpp"
#include "model/saved_bytes.hpp"
#include "model/text.hpp"

// A saved Animator is its version, the state's name, its cycles, what it owes, and a count of parameters, each a name,
// the index of its type in `ParameterValue`, and a value.
namespace kineo {
namespace {

using detail::concat;
using detail::quote;

constexpr std::uint32_t animator_version = 1;

ParameterValue get_value(detail::ByteReader& in) {
    switch (in.up_to(3)) {
        case 0: return in.up_to(1) == 1;
        case 1: return in.get<int>();
        case 2: return in.get<double>();
        default: return in.text();
    }
}

Diagnostic animator_refusal(std::string_view why) {
    return {Severity::error, Place{}, concat("the saved animator ", why)};
}

}  // namespace

std::vector<std::byte> Animator::save() const {
    detail::ByteWriter out;
    out.put(animator_version);
    out.put(state());
    out.put(cycles_at_entry_);
    out.put(static_cast<std::uint8_t>(pending_));
    out.put(static_cast<std::uint32_t>(values_.size()));
    for (std::size_t i = 0; i < values_.size(); ++i) {
        out.put(graph_.definition().parameters[i].name);
        out.put(static_cast<std::uint8_t>(values_[i].index()));
        std::visit([&](const auto& value) { out.put(value); }, values_[i]);
    }
    return std::move(out.bytes);
}

Result<void> Animator::restore(std::span<const std::byte> saved) {
    detail::ByteReader in{saved};
    if (const auto version = in.get<std::uint32_t>(); in.sound() && version != animator_version) {
        return animator_refusal(concat("has version ", version, "; this release reads version ", animator_version));
    }
    Animator restored{graph_};
    const std::string name = in.text();
    restored.cycles_at_entry_ = in.get<std::int64_t>();
    restored.pending_ = Pending{in.up_to(static_cast<std::uint8_t>(Pending::requested_restart))};

    Diagnostics diagnostics;
    for (auto left = in.get<std::uint32_t>(); left > 0 && in.sound(); --left) {
        const std::string parameter = in.text();
        const ParameterValue value = get_value(in);
        if (restored.assign(parameter, value)) continue;
        diagnostics.warning({}, concat("the saved value ", to_string(value), " is ignored: the graph has no parameter ",
                                       quote(parameter), " that can hold it"));
    }
    if (!in.sound() || in.left() > 0 || restored.cycles_at_entry_ < 0) return animator_refusal("is damaged");

    const std::optional<std::uint32_t> position = detail::GraphData::of(graph_).states.find(name);
    if (!position && (graph_ || !name.empty())) {
        return animator_refusal(concat("is in the state ", quote(name), ", which the graph lacks"));
    }
    restored.state_ = position.value_or(0);
    *this = std::move(restored);
    return diagnostics;
}

}  // namespace kineo
