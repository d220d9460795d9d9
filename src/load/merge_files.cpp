#include <algorithm>
#include <limits>
#include <set>
#include <tuple>
#include <utility>

#include "load/loaders.hpp"
#include "model/asset_data.hpp"
#include "model/sort.hpp"
#include "model/text.hpp"
#include "model/translate.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

const ClipDraft* find_clip(const std::vector<ClipDraft>& clips, std::string_view name) {
    const auto found = std::ranges::find(clips, name, &ClipDraft::name);
    return found == clips.end() ? nullptr : &*found;
}

/// The bounds of the clip's first frame, whether its parts can be seen or not.
RigAnchor anchor_on(const ClipDraft& clip, const AssetBuilder& owner) {
    if (clip.frames.empty() || clip.frames[0].parts.empty()) return {clip.name, {0, 0, 1, 1}};
    constexpr float far = std::numeric_limits<float>::infinity();
    Vec2 least{far, far};
    Vec2 most{-far, -far};
    for (const PartDraft& part : clip.frames[0].parts) {
        const Rect& rect = owner.regions[index(part.region)].rect;
        for (const Vec2 corner : part.matrix* Rect{0, 0, rect.width, rect.height}) {
            least = {std::min(least.x, corner.x), std::min(least.y, corner.y)};
            most = {std::max(most.x, corner.x), std::max(most.y, corner.y)};
        }
    }
    return {clip.name, {least.x, least.y, most.x - least.x, most.y - least.y}};
}

RigAnchor default_anchor(const AssetBuilder& rig) {
    const ClipDraft* idle = find_clip(rig.clips, "Idle");
    return anchor_on(idle != nullptr ? *idle : rig.clips.front(), rig);
}

/// A symbol replaces any clip of its name, so it is looked for first.
std::optional<RigAnchor> named_anchor(const std::vector<LoadedFile>& files, std::string_view name) {
    for (const LoadedFile& file : files) {
        if (const ClipDraft* clip = find_clip(file.symbol_clips, name)) return anchor_on(*clip, file.builder);
    }
    for (const LoadedFile& file : files) {
        const ClipDraft* clip = file.is_rig ? find_clip(file.builder.clips, name) : nullptr;
        if (clip != nullptr) return anchor_on(*clip, file.builder);
    }
    return std::nullopt;
}

RigAnchor choose_anchor(const std::vector<LoadedFile>& files, std::string_view wanted, Diagnostics& diagnostics) {
    const AssetBuilder& first = files.front().builder;
    if (wanted.empty()) return default_anchor(first);
    if (std::optional<RigAnchor> anchor = named_anchor(files, wanted)) return *std::move(anchor);
    RigAnchor anchor = default_anchor(first);
    diagnostics.warning(first.place, concat("anchor clip ", quote(wanted), " not found; using ", quote(anchor.clip)));
    return anchor;
}

void move_to_anchor(LoadedFile& rig, const RigAnchor& anchor) {
    const Vec2 offset{-anchor.box.x, -anchor.box.y};
    for (ClipDraft& clip : rig.builder.clips) translate(clip, offset);
    for (ClipDraft& clip : rig.symbol_clips) translate(clip, offset);
    rig.builder.anchor = anchor;
}

/// Rigs share the first file's anchor. If that file is not a rig, each rig uses its own default anchor.
void anchor_rigs(std::vector<LoadedFile>& files, const LoadOptions& options, Diagnostics& diagnostics) {
    std::optional<RigAnchor> shared;
    if (files.front().is_rig) shared = choose_anchor(files, options.anchor_clip, diagnostics);
    for (LoadedFile& file : files) {
        if (file.is_rig) move_to_anchor(file, shared ? *shared : default_anchor(file.builder));
    }
}

void warn_of_unused_options(const std::vector<LoadedFile>& files, const LoadOptions& options,
                            Diagnostics& diagnostics) {
    const auto warn = [&](std::string message) {
        diagnostics.warning(files.front().builder.place, std::move(message));
    };
    const auto is_used = [&](bool UsedOptions::* option) {
        return std::ranges::any_of(files, option, &LoadedFile::used_options);
    };
    if (!files.front().is_rig && !options.anchor_clip.empty())
        warn(concat("this is not a rig, so the anchor clip ", quote(options.anchor_clip), " is ignored"));
    if (!options.layers.empty() && !is_used(&UsedOptions::layers))
        warn("this is not an .aseprite file, so the choice of layers is ignored");
    if (options.grid && !is_used(&UsedOptions::grid)) warn("this is not a plain picture, so the grid is ignored");
    if (options.rect && !is_used(&UsedOptions::grid)) warn("this is not a plain picture, so the rectangle is ignored");
    if (!options.sprite_frames.empty() && !is_used(&UsedOptions::sprite_frames))
        warn("this is not a Godot file, so the choice of SpriteFrames is ignored");
    if (!options.atlas.empty() && !is_used(&UsedOptions::atlas))
        warn("this is not a skeleton, so the atlas is ignored");
    if (!options.armature.empty() && !is_used(&UsedOptions::armature))
        warn("this is not a DragonBones file, so the choice of armature is ignored");
    if (!options.entry.empty() && !is_used(&UsedOptions::entry))
        warn("this is not a pack, so the choice of entry is ignored");
    if (options.append_prefixes.size() > options.append.size())
        warn("there are more prefixes than appended files, so the last is ignored");

    if (std::ranges::any_of(files, &LoadedFile::is_rig)) return;
    if (options.whole_timeline && !is_used(&UsedOptions::whole_timeline))
        warn("this is not a rig, so the option to play the whole timeline is ignored");
    if (options.hold_movie_clips) warn("this is not a rig, so the option to hold movie clips is ignored");
}

/// Names a few of the symbols that exist, beginning with those most like the one wanted.
std::string no_such_symbol(std::string_view wanted, const std::vector<std::string>& known) {
    std::string message = concat("there is no symbol ", quote(wanted));
    if (known.empty()) return message + "; only a rig with a library has symbols";

    const std::string folded = fold_case(wanted);
    std::vector<std::tuple<bool, std::ptrdiff_t, std::string_view>> ranked;
    for (const std::string& name : known) {
        const std::string other = fold_case(name);
        const std::ptrdiff_t unmatched = folded.end() - std::ranges::mismatch(folded, other).in1;
        ranked.emplace_back(other.find(folded) == std::string::npos, unmatched, name);
    }
    sort_range(ranked);
    const auto name_at = [&](std::size_t i) { return std::get<std::string_view>(ranked[i]); };
    return concat(message, "; the library has ", quoted_list(ranked.size(), 5, name_at));
}

/// Moves that symbol's clip out of the file that has it, into a builder of its own.
std::optional<AssetBuilder> take_symbol(std::vector<LoadedFile>& files, std::string_view name) {
    for (auto& [builder, symbol_clips, is_rig, used_options] : files) {
        const auto clip = std::ranges::find(symbol_clips, name, &ClipDraft::name);
        if (clip == symbol_clips.end()) continue;
        AssetBuilder alone{.textures = builder.textures, .regions = builder.regions, .place = builder.place};
        alone.clips.push_back(std::move(*clip));
        symbol_clips.erase(clip);
        return alone;
    }
    return std::nullopt;
}

void add_prefix(AssetBuilder& builder, std::string_view prefix) {
    for (NamedRegion& region : builder.named_regions) region.name.insert(0, prefix);
    for (ClipDraft& clip : builder.clips) {
        clip.name.insert(0, prefix);
        if (clip.next) clip.next->insert(0, prefix);
    }
}

/// `AssetBuilder::append`, but a clip of a name that is taken is an error, and regions of one name are both kept.
void append_keeping_all(AssetBuilder& whole, AssetBuilder other, std::string_view suggestion,
                        Diagnostics& diagnostics) {
    std::set<std::string_view> taken;
    for (const ClipDraft& clip : whole.clips) taken.insert(clip.name);
    for (const ClipDraft& clip : other.clips) {
        if (taken.erase(clip.name) == 0) continue;
        diagnostics.error(other.place, concat(clip_label(clip.name), " would replace an earlier clip of that name; ",
                                              suggestion, "allow it with --replace-clips"));
    }
    const std::vector<NamedRegion> earlier = std::exchange(whole.named_regions, {});
    whole.append(std::move(other));
    whole.named_regions.insert(whole.named_regions.begin(), earlier.begin(), earlier.end());
}

}  // namespace

AssetBuilder merge_files(std::vector<LoadedFile> files, const LoadOptions& options, Diagnostics& diagnostics) {
    // After an error a rig has no clips, and its symbols are unknown.
    const bool no_errors = !diagnostics.has_errors();
    if (no_errors) {
        warn_of_unused_options(files, options, diagnostics);
        anchor_rigs(files, options, diagnostics);
    }

    std::vector<AssetBuilder> symbols;
    std::vector<std::string_view> unknown;
    for (const std::string& name : options.symbols) {
        if (std::optional<AssetBuilder> symbol = take_symbol(files, name)) {
            symbols.push_back(*std::move(symbol));
        } else if (no_errors) {
            unknown.emplace_back(name);
        }
    }

    AssetBuilder whole = std::move(files.front().builder);
    const auto append = [&](AssetBuilder other, std::string_view suggestion) {
        if (options.replace_clips.value_or(true)) return whole.append(std::move(other));
        append_keeping_all(whole, std::move(other), suggestion, diagnostics);
    };
    for (std::size_t i = 1; i < files.size(); ++i) {
        if (i <= options.append_prefixes.size()) add_prefix(files[i].builder, options.append_prefixes[i - 1]);
        append(std::move(files[i].builder), "rename this file's clips with --append-prefix, or ");
    }
    for (AssetBuilder& symbol : symbols) append(std::move(symbol), "");

    for (const std::string_view name : unknown) diagnostics.error(whole.place, no_such_symbol(name, whole.symbols));
    for (const auto& [clip, offset] : options.clip_offsets) {
        const auto is_animated = [&, &name = clip](const ClipDraft& draft) {
            return draft.name == name && whole.skeleton &&
                   std::ranges::all_of(draft.frames, [](const FrameDraft& frame) { return frame.parts.empty(); });
        };
        if (std::ranges::any_of(whole.clips, is_animated)) {
            diagnostics.warning(whole.place,
                                concat("clip ", quote(clip), " is a skeleton's, so its offset is ignored; ",
                                       "an origin moves all its clips"));
        } else if (!whole.offset_clip(clip, offset) && no_errors) {
            diagnostics.warning(whole.place, concat("there is no clip ", quote(clip), " to offset"));
        }
    }
    return whole;
}

}  // namespace kineo::detail
