#include "model/clip_keys.hpp"

#include <algorithm>

#include "model/fingerprint.hpp"
#include "model/sort.hpp"

namespace kineo::detail {
namespace {

/// The top bit stays clear, so that incrementing a key to a free value cannot overflow or give `ClipId::none`.
ClipKey key_of(const Fingerprint& hash) {
    const std::uint64_t bits = hash.value();
    return {static_cast<std::uint32_t>(bits ^ bits >> 32) & 0x7FFF'FFFF, static_cast<std::uint16_t>(bits >> 48)};
}

/// Leaves out paths and matrices, which can differ between machines, and where a pack has put the regions.
void add_frames(const AssetData& data, const Clip& clip, Fingerprint& hash) {
    for (const Frame& frame : slice(data.frames, clip.frames)) {
        hash.add(frame.duration.count());
        for (const Part& part : slice(data.parts, frame.parts)) {
            const RegionSource* source = data.source_of(part.region);
            hash.add(source != nullptr ? source->rect : data.regions[index(part.region)].rect);
        }
        for (const FrameEvent& event : slice(data.events, data.extras[frame.extras].events)) hash.add_text(event.name);
    }
}

void sort_by_key(AssetData& data) {
    data.clips_by_key.resize(data.clips.size());
    for (std::uint32_t i = 0; i < data.clips.size(); ++i) data.clips_by_key[i] = {data.clip_keys[i].value, ClipId{i}};
    sort_range(data.clips_by_key);
}

}  // namespace

void assign_clip_keys(AssetData& data) {
    std::vector<Fingerprint> hashes(data.clips.size());
    data.clip_keys.resize(data.clips.size());
    for (std::size_t i = 0; i < data.clips.size(); ++i) {
        hashes[i].add_text(data.clips[i].name);
        data.clip_keys[i] = key_of(hashes[i]);
    }
    sort_by_key(data);

    // None of the clips that share a key keeps it: a state that was saved with it could mean any of them.
    for (std::size_t first = 0; first < data.clips.size();) {
        const auto sharing = clips_with_hash(data.clips_by_key, data.clips_by_key[first].first);
        first += sharing.size();
        if (sharing.size() == 1) continue;
        for (std::uint32_t rank = 0; rank < sharing.size(); ++rank) {
            const std::uint32_t clip = index(sharing[rank].second);
            hashes[clip].add(rank);
            hashes[clip].add(static_cast<std::uint32_t>(sharing.size()));
            add_frames(data, data.clips[clip], hashes[clip]);
            data.clip_keys[clip] = key_of(hashes[clip]);
        }
    }
    sort_by_key(data);

    std::uint32_t least_free = 0;
    for (auto& [key, clip] : data.clips_by_key) {
        key = std::max(key, least_free);
        data.clip_keys[index(clip)].value = key;
        least_free = key + 1;
    }
}

}  // namespace kineo::detail
