#include "graph/animator_playback.hpp"
#include "graph/graph_data.hpp"
#include "kineo/graph/animator.hpp"
#include "model/saved_bytes.hpp"
#include "model/text.hpp"

// A saved Animator is its version, the state's name, `cycles_at_entry_`, `pending_` and a count of parameters. Each
// parameter is a name, the index of its type in `ParameterValue`, and a value. Version 2 adds, after each value,
// whether it has a deadline and then that; and at the end `fade_` and `keep_phase_`.
namespace kineo {
namespace {

using detail::concat;
using detail::quote;

constexpr std::uint32_t animator_version = 2;

ParameterValue get_value(detail::ByteReader& in) {
    switch (in.get_byte(3)) {
        case 0: return in.get_byte(1) == 1;
        case 1: return in.get<int>();
        case 2: return in.get<double>();
        default: return in.get_text();
    }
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
        const std::optional<std::int64_t> deadline = deadlines_.empty() ? std::nullopt : deadlines_[i];
        out.put(static_cast<std::uint8_t>(deadline.has_value()));
        if (deadline) out.put(*deadline);
    }
    out.put(fade_.count());
    out.put(static_cast<std::uint8_t>(keep_phase_));
    return std::move(out.bytes);
}

Result<void> Animator::restore(std::span<const std::byte> saved) {
    return detail::AnimatorPlayback::restore(*this, saved, Severity::error);
}

Result<void> detail::AnimatorPlayback::restore(Animator& animator, std::span<const std::byte> saved,
                                               Severity lost_state) {
    using Pending = Animator::Pending;
    const Graph& graph = animator.graph_;
    detail::ByteReader in{saved, "animator"};
    const auto version = in.get<std::uint32_t>();
    in.check_version(version, animator_version);
    Animator restored{graph};
    const std::string name = in.get_text();
    restored.cycles_at_entry_ = in.get<std::int64_t>();
    if (restored.cycles_at_entry_ < 0) in.fail("is damaged");
    restored.pending_ = Pending{in.get_byte(static_cast<std::uint8_t>(Pending::requested_restart))};

    Diagnostics warnings;
    for (auto left = in.get<std::uint32_t>(); left > 0 && in.ok(); --left) {
        const std::string parameter = in.get_text();
        const ParameterValue value = get_value(in);
        const auto deadline = version > 1 && in.get_byte(1) == 1 ? std::optional{in.get<std::int64_t>()} : std::nullopt;
        if (detail::AnimatorPlayback::restore_parameter(restored, parameter, value, deadline)) continue;
        warnings.warning({}, concat("the saved value ", to_string(value), " is ignored: the graph has no parameter ",
                                    quote(parameter), " that can hold it"));
    }
    if (version > 1) {
        restored.fade_ = Flicks{in.get<std::int64_t>()};
        if (restored.fade_ < Flicks{}) in.fail("is damaged");
        restored.keep_phase_ = in.get_byte(1) == 1;
    }
    const std::optional<std::uint32_t> state = detail::GraphData::of(graph).states.find(name);
    if (!state && (graph || !name.empty())) {
        if (lost_state == Severity::error) in.fail(concat("is in the state ", quote(name), ", which the graph lacks"));
        warnings.warning({}, concat("the state ", quote(name), " is gone, so the default state is entered"));
        restored.cycles_at_entry_ = 0;
        restored.pending_ = Pending::clip;
        restored.fade_ = {};
        restored.keep_phase_ = false;
    }
    if (Result<void> result = in.finish(); !result) return result;

    restored.state_ = state.value_or(restored.state_);
    animator = std::move(restored);
    return warnings;
}

}  // namespace kineo
