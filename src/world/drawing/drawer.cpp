#include "world/drawing/drawer.hpp"

#include <algorithm>
#include <limits>

namespace kineo::detail {
namespace {

constexpr std::size_t rows_in_job = 1024;

/// Goes through some of the crowd. `take` is offered all that is left from each visible sprite on, with that sprite's
/// texture if it is plain, and returns where it got to.
template <class Take>
void walk(const Crowd& crowd, std::size_t at, std::size_t end, Take take) {
    while (at < end) {
        const Row row = crowd.rows[at];
        if (crowd.looks.switches[row].hidden) {
            ++at;
        } else if (crowd.is_plain(row)) {
            const Stop& stop = *crowd.stops[row];
            at = take(Batch{stop.quads->texture, at, end, stop.quad_count});
        } else {
            at = take(Batch{nullptr, at, at + 1});
        }
    }
}

/// Layouts, filters and effects make such a sprite's reach known only once it is written.
void draw_one(ListWriter& writer, const Crowd& crowd, std::size_t at, const DrawRow& draw_any) {
    if (!crowd.area) return draw_any(crowd.rows[at]);
    const ListWriter::Mark before = writer.mark();
    draw_any(crowd.rows[at]);
    if (intersect(*crowd.area, writer.bounds_since(before)).empty()) writer.rewind(before);
}

void draw_alone(ListWriter& writer, const Crowd& crowd, const DrawRow& draw_any) {
    walk(crowd, 0, crowd.rows.count, [&](Batch batch) {
        if (batch.texture == nullptr) {
            draw_one(writer, crowd, batch.first, draw_any);
            return batch.end;
        }
        const std::span<Vertex> room = writer.room(batch.quads);
        batch.quads = room.size() / 4;
        batch = place_batch(crowd, batch, room.data());
        if (batch.quads > 0) writer.commit(batch.quads, *batch.texture, Blend::normal);
        return batch.end;
    });
}

}  // namespace

// Threads count the quads, this thread claims their places in order, and threads write them there.
void Drawer::draw(ListWriter& writer, const Crowd& crowd, const ParallelFor& parallel_for, const DrawRow& draw_any) {
    const std::size_t jobs = (crowd.rows.count + rows_in_job - 1) / rows_in_job;
    if (!parallel_for || jobs < 2) return draw_alone(writer, crowd, draw_any);
    if (claims_.size() < jobs) claims_.resize(jobs);

    const auto count = [&](std::size_t job) {
        claims_[job].clear();
        walk(crowd, job * rows_in_job, std::min((job + 1) * rows_in_job, crowd.rows.count), [&](Batch batch) {
            batch.quads = std::numeric_limits<std::size_t>::max();
            if (batch.texture != nullptr) batch = place_batch(crowd, batch, nullptr);
            if (batch.quads > 0) claims_[job].push_back({batch});
            return batch.end;
        });
    };
    parallel_for(jobs, std::cref(count));

    for (std::vector<Claim>& claims : std::span{claims_}.first(jobs)) {
        for (auto& [batch, first_vertex] : claims) {
            if (batch.texture == nullptr) {
                draw_one(writer, crowd, batch.first, draw_any);
                continue;
            }
            first_vertex = writer.vertices().size();
            writer.room(batch.quads);
            writer.commit(batch.quads, *batch.texture, Blend::normal);
        }
    }

    const auto write = [&](std::size_t job) {
        for (const auto& [batch, first_vertex] : claims_[job]) {
            if (batch.texture != nullptr) place_batch(crowd, batch, &writer.vertices()[first_vertex]);
        }
    };
    parallel_for(jobs, std::cref(write));
}

}  // namespace kineo::detail
