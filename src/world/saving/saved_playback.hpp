#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "kineo/play/player_state.hpp"
#include "kineo/world/catalog.hpp"
#include "model/asset_data.hpp"
#include "world/saving/fields.hpp"

// What a sprite plays. Assets and graphs are saved by id, and clips and states by name, with enough of what they were
// like to do as `rebind` would if they have since changed.
namespace kineo::detail {

struct SavedPlayback {
    Asset asset;
    PlayerState state;
    std::string_view id;  ///< The asset's. Valid until the next is read.
};

class PlaybackWriter {
public:
    PlaybackWriter(ByteWriter& out, const Catalog& catalog) : out_{&out}, catalog_{&catalog} {}

    /// Each is false the first time that it is given an asset or a graph that has no id.
    [[nodiscard]] bool put(const Asset& asset, const PlayerState& live);
    /// `animator` may be null.
    [[nodiscard]] bool put(const Animator* animator);

private:
    void put_clip(const AssetData& asset, ClipId clip);

    ByteWriter* out_;
    const Catalog* catalog_;
    SharedWriter<const AssetData*> assets_;
    std::map<const AssetData*, SharedWriter<ClipId>> clips_;
    SharedWriter<const GraphData*> graphs_;
};

/// Damage is reported through the `ByteReader`, and what is missing or has changed through `diagnostics`.
class PlaybackReader {
public:
    PlaybackReader(ByteReader& in, const Catalog& catalog) : in_{&in}, catalog_{&catalog} {}

    /// The state is one that the asset can play, even if the bytes are damaged.
    [[nodiscard]] SavedPlayback get_playback();
    /// It has no graph if the sprite had no animator.
    [[nodiscard]] Animator get_animator();

    /// "The KIND ID MESSAGE", once, however many sprites it is true of.
    void warn(std::string_view kind, std::string_view id, std::string_view message);
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    struct SavedClip {
        ClipId id = ClipId::none;  ///< In the asset as it is now.
        std::uint32_t name_hash = 0;
    };
    struct SavedAsset {
        std::string id{};
        Asset asset{};
        SharedReader<SavedClip> clips{};
    };
    struct SavedGraph {
        std::string id{};
        Graph graph{};
    };

    [[nodiscard]] SavedAsset get_asset();
    [[nodiscard]] SavedClip get_clip(const SavedAsset& asset);
    [[nodiscard]] SavedGraph get_graph();
    template <class T>
    [[nodiscard]] T required(const Result<T>& found, std::string_view kind, std::string_view id);

    ByteReader* in_;
    const Catalog* catalog_;
    SharedReader<SavedAsset> assets_;
    SharedReader<SavedGraph> graphs_;
    Diagnostics diagnostics_;
    std::set<std::string> warned_;
};

}  // namespace kineo::detail
