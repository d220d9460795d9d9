#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "kineo/world/world.hpp"
#include "world/columns.hpp"

namespace kineo::detail {

struct EventBuffers {
    std::vector<SpriteEvent> list;  ///< Until the step ends, each has its sprite's row in place of the index of its id.
    std::vector<Event> fired;       ///< Scratch, for `advance` to append to.
    std::vector<Row> fired_rows;    ///< For `merge_fired`: the row of each of those.
};

/// The events of a World's last step. Their memory is kept for the next, unless a long step took a great deal.
class StepEvents : public EventBuffers {
public:
    StepEvents() = default;
    StepEvents(const StepEvents& other) = default;
    StepEvents& operator=(const StepEvents& other);

    void begin_step(Flicks dt);
    void end_step(Flicks dt);

    /// How many more events the step's budget allows.
    [[nodiscard]] std::size_t room() const { return World::event_budget - std::min(list.size(), World::event_budget); }
    /// Moves `fired` in among `list`, by row and then by time. Both are in that order.
    void merge_fired();

    bool dropped = false;

private:
    struct Capacities {
        std::size_t list = 0;
        std::size_t fired = 0;
        std::size_t fired_rows = 0;
    };

    Capacities before_step_;
    /// The length of a long step that passed the budget, or 0. A much shorter one goes back to `spare_`.
    Flicks long_step_{};
    EventBuffers spare_;  ///< Empty, with the capacities from before it, so that going back allocates nothing.
};

}  // namespace kineo::detail
