#include "world/clocks/step_events.hpp"

#include <chrono>
#include <utility>

namespace kineo::detail {
namespace {

/// A world that passes the budget in a step no longer than this may well do so at every tick.
constexpr Flicks longest_tick = std::chrono::milliseconds{100};

}  // namespace

// The memory that either side took for a long step is still to be freed.
StepEvents& StepEvents::operator=(const StepEvents& other) {
    if (this == &other) return *this;
    list = other.list;
    dropped = other.dropped;
    long_step_ = std::max(long_step_, other.long_step_);
    return *this;
}

void StepEvents::begin_step(Flicks dt) {
    if (long_step_ > Flicks{} && dt < long_step_ / 2) {
        static_cast<EventBuffers&>(*this) = std::exchange(spare_, {});
        long_step_ = {};
    }
    list.clear();
    dropped = false;
    before_step_ = {list.capacity(), fired.capacity(), fired_rows.capacity()};
}

void StepEvents::end_step(Flicks dt) {
    if (dt <= longest_tick || room() > 0 || long_step_ > Flicks{}) return;
    long_step_ = dt;
    spare_.list.reserve(before_step_.list);
    spare_.fired.reserve(before_step_.fired);
    spare_.fired_rows.reserve(before_step_.fired_rows);
}

// From the back, so that it needs no second array.
void StepEvents::merge_fired() {
    std::size_t listed = list.size();
    list.resize(listed + fired.size());
    for (std::size_t left = fired.size(); left > 0;) {
        const SpriteEvent next{fired[left - 1], SpriteId{fired_rows[left - 1]}};
        const auto place = [](const SpriteEvent& event) { return std::pair{event.sprite.index, event.at}; };
        SpriteEvent& last = list[listed + left - 1];
        if (listed > 0 && place(next) < place(list[listed - 1])) {
            last = list[--listed];
        } else {
            last = next;
            --left;
        }
    }
}

}  // namespace kineo::detail
