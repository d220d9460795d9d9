#include "world/saving/saved_playback.hpp"

#include <algorithm>
#include <utility>

#include "graph/animator_playback.hpp"
#include "graph/graph_data.hpp"
#include "model/fingerprint.hpp"
#include "play/playback.hpp"
#include "play/start_clip.hpp"

// A playback is its asset and its `PlayerState`. If that has a current clip, the clip and the length of its pass
// follow; then any queued clip. An asset is its id. A clip is its name, how many of that name come before it, and its
// duration. An animator is its graph, which is an id, then the bytes of `Animator::save` and its `state_fingerprint`.
namespace kineo::detail {
namespace {

/// The asset's clips of this name, in order.
std::vector<ClipId> clips_named(const AssetData& asset, std::string_view name) {
    std::vector<ClipId> clips;
    for (const auto& [hash, clip] : clips_with_hash(asset.clips_by_hash, name_hash(name))) {
        if (asset.clips[index(clip)].name == name) clips.push_back(clip);
    }
    return clips;
}

/// Of what the animator's state plays, and how.
std::uint64_t state_fingerprint(const Animator& animator) {
    Fingerprint hash;
    for (const std::string& clip : animator.graph().clips(animator.state())) hash.add_text(clip);
    if (const GraphState* state = animator.graph().find(animator.state())) {
        hash.add(state->loop ? 1 + static_cast<int>(*state->loop) : 0);
        hash.add(to_millionths(state->speed));
    }
    return hash.value();
}

/// Whether a player of some asset could have this state, in a pass of this length.
bool is_possible(PlayerState state, std::int64_t length) {
    const bool is_in_pass = state.time < length || (state.time == length && state.remainder == 0);
    if (current_clip(state) != ClipId::none && !is_in_pass) return false;
    state.clip = state.queued = index(ClipId::none);
    PlayerState restored;
    return state.version == restored.version && restore(Asset{}, restored, state);
}

/// Finishes what `rebind` would have done, for a state that has the asset's ids, or hashes for the clips that it lacks.
void fit_to(const Asset& asset, PlayerState& state, std::int64_t old_length) {
    const AssetData& data = AssetData::of(asset);
    reset_color_if_unused(data, state);
    if (current_clip(state) != ClipId::none) {
        const std::int64_t length = Timeline{data, state}.length();
        PlayerState with_defaults = state;
        apply_clip_defaults(data, with_defaults);
        if (length == old_length && with_defaults == state && !has(state, Flag::queued_is_hash)) return;
        rescale_pass(state, old_length, length);
    }
    if (!data.clips.empty()) rebind(asset, asset, state);
}

}  // namespace

bool PlaybackWriter::put(const Asset& asset, const PlayerState& live) {
    const AssetData& data = AssetData::of(asset);
    bool has_id = true;
    if (assets_.put_number(*out_, &data)) {
        const std::optional<std::string> id = asset ? catalog_->id_of(asset) : std::nullopt;
        const FieldWriter io{*out_};
        io.optional(id, io);
        has_id = id || !asset;
    }
    PlayerState state = live;
    state.clock = 0;
    if (current_clip(live) != ClipId::none) state.clip = 0;
    if (queued_clip(live) != ClipId::none) state.queued = 0;
    out_->put(state);
    if (current_clip(live) != ClipId::none) {
        put_clip(data, current_clip(live));
        out_->put(Timeline{data, live}.length());
    }
    if (queued_clip(live) != ClipId::none) put_clip(data, queued_clip(live));
    return has_id;
}

void PlaybackWriter::put_clip(const AssetData& asset, ClipId clip) {
    if (!clips_[&asset].put_number(*out_, clip)) return;
    const Clip& saved = asset.clips[index(clip)];
    const std::vector<ClipId> namesakes = clips_named(asset, saved.name);
    const auto earlier = static_cast<std::uint32_t>(std::ranges::find(namesakes, clip) - namesakes.begin());
    FieldWriter{*out_}(saved.name, earlier, saved.duration);
}

bool PlaybackWriter::put(const Animator* animator) {
    out_->put(animator != nullptr);
    if (animator == nullptr) return true;
    bool has_id = true;
    if (graphs_.put_number(*out_, &GraphData::of(animator->graph()))) {
        const std::optional<std::string> id = catalog_->id_of(animator->graph());
        out_->put(id.value_or(""));
        has_id = id.has_value();
    }
    out_->put_block(animator->save());
    out_->put(state_fingerprint(*animator));
    return has_id;
}

template <class T>
T PlaybackReader::required(const Result<T>& found, std::string_view kind, std::string_view id) {
    if (found && *found) return *found;
    const std::string why = found ? "it is an empty handle" : found.diagnostics()[0].message;
    diagnostics_.error({}, concat("the saved world needs the ", kind, " ", quote(id), ", but ", why));
    return {};
}

void PlaybackReader::warn(std::string_view kind, std::string_view id, std::string_view message) {
    const auto [text, is_new] = warned_.insert(concat("the ", kind, " ", quote(id), " ", message));
    if (is_new) diagnostics_.warning({}, *text);
}

PlaybackReader::SavedAsset PlaybackReader::get_asset() {
    std::optional<std::string> id;
    const FieldReader io{*in_};
    io.optional(id, io);
    if (!id || !in_->ok()) return {};
    return {*id, required(catalog_->find_asset(*id), "asset", *id)};
}

PlaybackReader::SavedClip PlaybackReader::get_clip(const SavedAsset& asset) {
    std::string name;
    std::uint32_t earlier = 0;
    Flicks duration{};
    FieldReader{*in_}(name, earlier, duration);
    const std::vector<ClipId> namesakes = clips_named(AssetData::of(asset.asset), name);
    if (namesakes.empty()) {
        if (asset.asset) warn("asset", asset.id, concat("lacks the clip ", quote(name)));
        return {ClipId::none, name_hash(name)};
    }
    const ClipId clip = namesakes[earlier < namesakes.size() ? earlier : 0];
    if (const Flicks now = asset.asset.clip(clip).duration; now != duration) {
        warn("asset", asset.id,
             concat("has changed the length of the clip ", quote(name), " from ", to_seconds(duration), " s to ",
                    to_seconds(now), " s"));
    }
    return {clip};
}

SavedPlayback PlaybackReader::get_playback() {
    SavedAsset& saved = assets_.get(*in_, [&] { return get_asset(); });
    const PlayerState read = in_->get<PlayerState>();
    PlayerState state = read;
    const auto find = [&](std::uint32_t& clip, Flag is_hash) {
        const SavedClip found = saved.clips.get(*in_, [&] { return get_clip(saved); });
        clip = found.id == ClipId::none ? found.name_hash : index(found.id);
        set(state, is_hash, found.id == ClipId::none);
    };
    std::int64_t length = 0;
    if (current_clip(read) != ClipId::none) {
        find(state.clip, Flag::clip_is_hash);
        length = in_->get<std::int64_t>();
    }
    if (queued_clip(read) != ClipId::none) find(state.queued, Flag::queued_is_hash);
    if (!is_possible(read, length)) in_->fail("has a sprite whose playback is damaged");
    if (!in_->ok()) return {};
    fit_to(saved.asset, state, length);
    return {saved.asset, state, saved.id};
}

PlaybackReader::SavedGraph PlaybackReader::get_graph() {
    const std::string id = in_->get_text();
    if (!in_->ok()) return {};
    return {id, required(catalog_->find_graph(id), "graph", id)};
}

Animator PlaybackReader::get_animator() {
    if (in_->get_byte(1) == 0) return {};
    const SavedGraph& saved = graphs_.get(*in_, [&] { return get_graph(); });
    const std::span<const std::byte> bytes = in_->get_block();
    const auto fingerprint = in_->get<std::uint64_t>();
    if (!in_->ok() || !saved.graph) return {};

    Animator animator{saved.graph};
    const Result<void> restored = AnimatorPlayback::restore(animator, bytes, Severity::warning);
    if (!restored) {
        in_->fail(concat("has an animator that cannot be read: ", restored.diagnostics()[0].message));
        return {};
    }
    for (const Diagnostic& warning : restored.diagnostics()) warn("graph", saved.id, concat("has changed: ", warning.message));
    if (state_fingerprint(animator) != fingerprint) AnimatorPlayback::replay(animator);
    return animator;
}

}  // namespace kineo::detail
