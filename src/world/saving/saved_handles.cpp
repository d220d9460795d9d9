#include <algorithm>
#include <utility>

#include "world/handles.hpp"
#include "world/saving/fields.hpp"

// Three lists: each slot's generation, the free slots in the order that they will be given out, and each sprite's slot.
namespace kineo::detail {

void Handles::save(ByteWriter& out) const {
    std::vector<std::uint32_t> free;
    for (std::uint32_t slot = first_free_; slot != no_slot; slot = slots_[slot].row) free.push_back(slot);
    std::vector<std::uint32_t> used = owners_;
    std::erase(used, no_slot);

    const FieldWriter io{out};
    io.list(slots_, [&](const Slot& slot) { io(slot.generation); });
    io.list(free, io);
    io.list(used, io);
}

Handles Handles::restore(ByteReader& in) {
    Handles handles;
    std::vector<std::uint32_t> free;
    const FieldReader io{in};
    io.list(handles.slots_, [&](Slot& slot) { io(slot.generation); });
    io.list(free, io);
    io.list(handles.owners_, io);

    // Each slot is listed once, unless it has used up its generations and is back at 0.
    std::vector<std::uint32_t> unlisted(handles.slots_.size());
    std::ranges::transform(handles.slots_, unlisted.begin(), &Slot::generation);
    const auto take = [&](std::uint32_t slot, bool in_use) {
        const std::uint32_t generation = slot < unlisted.size() ? std::exchange(unlisted[slot], 0) : 0;
        return generation != 0 && (generation % 2 == 1) == in_use;
    };
    if (!std::ranges::all_of(free, [&](std::uint32_t slot) { return take(slot, false); }) ||
        !std::ranges::all_of(handles.owners_, [&](std::uint32_t slot) { return take(slot, true); }) ||
        std::ranges::any_of(unlisted, [](std::uint32_t generation) { return generation != 0; })) {
        in.fail("has damaged sprite ids");
    }
    if (!in.ok()) return {};

    for (; !free.empty(); free.pop_back())
        handles.slots_[free.back()].row = std::exchange(handles.first_free_, free.back());
    for (Row row = 0; row < handles.rows(); ++row) handles.slots_[handles.owners_[row]].row = row;
    handles.live_ = handles.rows();
    return handles;
}

}  // namespace kineo::detail
