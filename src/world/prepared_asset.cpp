#include "world/prepared_asset.hpp"

#include <algorithm>

namespace kineo::detail {

PreparedAsset::PreparedAsset(Asset asset) : asset_{std::move(asset)} {
    const AssetData& data = AssetData::of(asset_);
    prepare_frames(data);
    stops_.resize(position(Route::by_the_rules, frames_.size()));
    for (std::size_t i = 0; i < stops_.size(); ++i) stops_[i].frame = &frames_[i % frames_.size()];
    for (const Clip& clip : data.clips) link_stops(data, clip);
}

void PreparedAsset::prepare_frames(const AssetData& data) {
    std::vector<const Texture*> plain_textures;
    plain_textures.reserve(data.parts.size());
    quads_.reserve(data.parts.size());
    for (const Part& part : data.parts) {
        const Paint& paint = data.paints[index(part.paint)];
        const std::optional<Color> color = as_vertex_color(paint.color);
        const bool plain = color && paint.blend == Blend::normal && is_visible(data, part);
        plain_textures.push_back(plain ? &texture_of(data, part) : nullptr);
        quads_.push_back(vertices_of(data, part, color.value_or(white)));
    }

    const bool holds_color = std::ranges::any_of(data.clip_facts, &ClipFacts::changes_color);
    frames_.reserve(data.frames.size());
    for (std::uint32_t clip = 0; clip < data.clips.size(); ++clip) {
        std::uint32_t frame_index = 0;
        for (const Frame& frame : slice(data.frames, data.clips[clip].frames)) {
            const auto textures = slice(plain_textures, frame.parts);
            const bool needs_state = holds_color || data.extras[frame.extras].motion;
            const bool plain = !textures.empty() && !needs_state && data.extras[frame.extras].groups.count == 0 &&
                               std::ranges::adjacent_find(textures, std::not_equal_to{}) == textures.end();
            frames_.push_back({plain ? textures.front() : nullptr, slice(quads_, frame.parts), this, &frame,
                               ClipId{clip}, frame_index++, needs_state});
        }
    }
}

void PreparedAsset::link_stops(const AssetData& data, const Clip& clip) {
    const auto link = [&](Route route, std::uint32_t from, std::uint32_t to) {
        const Frame& target = data.frames[to];
        const bool fires = route != Route::looping_backward && data.extras[target.extras].events.count > 0;
        if (fires || target.duration == Flicks{} || target.duration > longest_hop) return;
        Stop& link_from = stops_[position(route, from)];
        link_from.next = &stop(route, to);
        if (target.duration == data.frames[from].duration) link_from.even_next = link_from.next;
    };
    for (std::uint32_t frame = clip.frames.first; frame < clip.frames.end(); ++frame) {
        const bool wraps = frame + 1 == clip.frames.end();
        const std::uint32_t following = wraps ? clip.frames.first : frame + 1;
        link(Route::looping, frame, following);
        link(Route::looping_backward, following, frame);
        if (!wraps) link(Route::to_the_end, frame, following);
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
