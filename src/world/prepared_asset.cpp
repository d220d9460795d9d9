#include "world/prepared_asset.hpp"

#include <algorithm>

#include "play/countdown.hpp"

namespace kineo::detail {
namespace {

float radius_of(const Rect& r) { return std::max({-r.x, -r.y, r.right(), r.bottom()}); }

}  // namespace

PreparedAsset::PreparedAsset(Asset asset) : asset_{std::move(asset)} {
    const AssetData& data = AssetData::of(asset_);
    const std::vector<Stop> of_frames = prepare_frames(data);
    stops_.resize(position(Route::by_the_rules, frames_.size()));
    for (std::size_t i = 0; i < stops_.size(); ++i) {
        stops_[i] = of_frames[i % frames_.size()];
        stops_[i].next = &stops_[i];
    }
    entrances_.resize(2 * data.clips.size());
    for (std::uint32_t clip = 0; clip < data.clips.size(); ++clip) link_stops(data, ClipId{clip});
}

std::vector<Stop> PreparedAsset::prepare_frames(const AssetData& data) {
    quads_.reserve(data.parts.size());
    for (const Part& part : data.parts) {
        const Paint& paint = data.paints[index(part.paint)];
        const std::optional<Color> color = as_vertex_color(paint.color);
        const bool plain = color && paint.blend == Blend::normal && is_visible(data, part);
        const QuadVertices vertices = vertices_of(data, part, color.value_or(white));
        quads_.push_back(PreparedQuad::of(vertices, plain ? &texture_of(data, part) : nullptr));
    }

    const bool holds_color = std::ranges::any_of(data.clip_info, &ClipInfo::changes_color);
    std::vector<Stop> stops;
    frames_.reserve(data.frames.size());
    for (std::uint32_t clip = 0; clip < data.clips.size(); ++clip) {
        std::uint32_t frame_index = 0;
        for (const Frame& frame : slice(data.frames, data.clips[clip].frames)) {
            const bool needs_state = holds_color || data.extras[frame.extras].motion;
            frames_.push_back({{}, this, ClipId{clip}, frame_index++, needs_state});
            Stop& stop = stops.emplace_back(Stop{.frame = &frames_.back()});
            const std::span<const PreparedQuad> quads = slice(quads_, frame.parts);
            if (quads.empty() || quads.front().texture == nullptr || needs_state ||
                data.extras[frame.extras].groups.count > 0 ||
                std::ranges::adjacent_find(quads, std::not_equal_to{}, &PreparedQuad::texture) != quads.end()) {
                continue;
            }
            frames_.back().bounds = asset_.bounds(frame);
            stop.quads = quads.data();
            stop.quad_count = frame.parts.count;
            stop.radius = radius_of(frames_.back().bounds);
        }
    }
    return stops;
}

void PreparedAsset::link_stops(const AssetData& data, ClipId clip) {
    const Range frames = data.clips[index(clip)].frames;
    if (frames.count == 0) return;
    for (const Route route : {Route::looping, Route::to_the_end}) {
        Stop& entrance = entrances_[2 * index(clip) + index(route)];
        entrance = stop(Route::by_the_rules, frames.first);
        entrance.next = &entrance;
        link(entrance, route, frames.first, {{EventKind::clip_changed, clip, 0, {}, data.clips[index(clip)].name}});
    }
    const auto join = [&](Route route, std::uint32_t from, std::uint32_t to) {
        link(stops_[position(route, from)], route, to);
    };
    for (std::uint32_t frame = frames.first; frame < frames.end(); ++frame) {
        const bool wraps = frame + 1 == frames.end();
        const std::uint32_t following = wraps ? frames.first : frame + 1;
        join(Route::looping, frame, following);
        join(Route::looping_backward, following, frame);
        if (!wraps) join(Route::to_the_end, frame, following);
    }
}

void PreparedAsset::link(Stop& from, Route route, std::uint32_t to, std::vector<Event> events) {
    const Frame& frame = AssetData::of(asset_).frames[to];
    if (frame.duration == Flicks{} || frame.duration > longest_countdown) return;
    if (route != Route::looping_backward) {
        for (const FrameEvent& event : asset_.events(frame)) {
            events.push_back({EventKind::authored, frames_[to].clip, frames_[to].index, {}, event.name, event.payload});
        }
    }
    const std::int64_t length = frame.duration.count() * unit_speed;
    if (events.empty()) {
        from.next = &stop(route, to);
        from.next_length = length;
    } else {
        from.crossing = &crossings_.emplace_back(Crossing{&stop(route, to), length, std::move(events)});
    }
}

const PreparedAsset& PreparedAssets::acquire(const Asset& asset) {
    Entry& entry = entries_[&AssetData::of(asset)];
    if (!entry.prepared) entry.prepared = std::make_shared<const PreparedAsset>(asset);
    ++entry.sprites;
    return *entry.prepared;
}

void PreparedAssets::release(const PreparedAsset& prepared) {
    if (--entries_[&AssetData::of(prepared.asset())].sprites == 0) some_unused_ = true;
}

void PreparedAssets::drop_unused() {
    if (std::exchange(some_unused_, false))
        std::erase_if(entries_, [](const auto& item) { return item.second.sprites == 0; });
}

}  // namespace kineo::detail
