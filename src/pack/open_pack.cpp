#include <algorithm>
#include <cstdint>
#include <cstring>

#include "kineo/pack/pack.hpp"
#include "model/asset_tables.hpp"
#include "model/validation.hpp"
#include "pack/array_checks.hpp"
#include "pack/mapped_file.hpp"
#include "pack/pack_reader.hpp"
#include "tween/tween_bytes.hpp"
#include "tween/tween_data.hpp"

namespace kineo {
namespace detail {
namespace {

/// Keeps a pack's bytes alive for as long as a texture points to some of them.
struct EmbeddedSheet {
    std::span<const std::byte> bytes;
    std::shared_ptr<const void> owner;
};

class PackOpener {
public:
    PackOpener(std::span<const std::byte> bytes, std::string_view path, std::shared_ptr<const void> owner,
               const Limits& limits)
        : get_{bytes}, place_{std::string{path}}, owner_{std::move(owner)}, limits_{limits} {}

    Result<Pack> run() && {
        get_.in.take(pack_signature.size());
        if (const auto version = get_.read<std::uint32_t>(); get_.in.ok() && version != pack_version) {
            return Diagnostic{.place = place_,
                              .message = concat("the pack has version ", version, ", and this release of kineo reads ",
                                                "version ", pack_version, "; update kineo, or pack the files again")};
        }
        get_.in.get_block();
        Pack pack;
        get_.repeat([&] { pack.sheets.push_back(get_sheet()); });
        get_entries("asset", pack.assets, &PackOpener::get_asset);
        get_entries("graph", pack.graphs, &PackOpener::get_graph);
        get_entries("tween", pack.tweens, &PackOpener::get_tween);
        if (diagnostics_.has_errors()) return std::move(diagnostics_);
        const Result<void> ended = get_.in.finish();
        for (const Diagnostic& error : ended.diagnostics())
            diagnostics_.error(place_, concat(entry_, "byte ", get_.position(), ": ", error.message));
        return {std::move(pack), std::move(diagnostics_)};
    }

private:
    template <class T>
    void get_entries(std::string_view kind, Pack::Entries<T>& entries, T (PackOpener::*get_content)()) {
        get_.repeat([&] {
            auto id = get_.read<std::string>();
            Pack::Entry<T> entry;
            get_(entry.paths, entry.graph);
            if (!entries.empty() && entries.rbegin()->first >= id)
                get_.in.fail("has ids that repeat or are not sorted");
            if (!get_.in.ok()) return;
            entry_ = concat(kind, " ", quote(id), ", ");
            entry.content = (this->*get_content)();
            if (get_.in.ok()) entry_.clear();
            entries.emplace_hint(entries.end(), std::move(id), std::move(entry));
        });
    }

    /// Keeps the errors, and stops the reading if there are any. Warnings were given when the files were packed.
    bool accept(const Diagnostics& found) {
        for (const Diagnostic& diagnostic : found) {
            if (diagnostic.severity == Severity::error)
                diagnostics_.error(place_, entry_ + diagnostic.message, diagnostic.cause);
        }
        if (found.has_errors()) get_.in.fail("is damaged");
        return get_.in.ok();
    }

    Texture get_texture() {
        Texture texture;
        get_(texture.path, texture.size, texture.premultiplied, texture.extruded, texture.sampling, texture.source);
        if (!stays_in_folder(texture.path))
            get_.in.fail(concat("names the texture ", quote(texture.path), ", which is not in its folder"));
        if (const auto sheet = embedded_.find(texture.path.insert(0, folder_of_pack(place_.file)));
            sheet != embedded_.end())
            texture.embedded = sheet->second;
        return texture;
    }

    Texture get_sheet() {
        Texture sheet = get_texture();
        if (sheet.size.empty()) get_.in.fail("has a sheet of no size");
        if (const auto bytes = get_.read<std::span<const std::byte>>(); !bytes.empty()) {
            const auto kept = std::make_shared<const EmbeddedSheet>(EmbeddedSheet{bytes, owner_});
            sheet.embedded = embedded_[sheet.path] = {kept, &kept->bytes};
        }
        return sheet;
    }

    Asset get_asset() {
        AssetData asset;
        asset.owner = owner_;
        get_.repeat([&] { asset.textures.push_back(get_texture()); });
        with_stored_fields(asset, get_);
        get_(asset.extras);
        if (get_.read<bool>()) {
            Skeleton skeleton;
            get_(skeleton.default_set, skeleton.rules);
            for_each_array(std::ref(get_), skeleton);
            asset.skeleton = std::make_shared<const SkeletonData>(skeleton);
        }
        if (const char* fault = get_.in.ok() ? array_fault(asset) : nullptr) get_.in.fail(concat("has ", fault));
        return get_.in.ok() && accept(validate(asset, place_, limits_)) ? finish_asset(std::move(asset)) : Asset{};
    }

    Graph get_graph() {
        auto definition = get_.read<GraphBuilder>();
        if (!get_.in.ok()) return {};
        definition.place = place_;
        for (GraphState& state : definition.states) state.place = place_;
        const Result<Graph> graph = definition.build();
        return accept(graph.diagnostics()) ? *graph : Graph{};
    }

    Tween get_tween() {
        TweenData tween = TweenData::of(get_tween_keys(get_.in));
        const auto times = get_.read<std::span<const Flicks>>();
        const bool are_in_order = std::ranges::is_sorted(times) &&
                                  (times.empty() || (times.front() >= Flicks{} && times.back() <= tween.duration));
        if (!are_in_order || (tween.written >> property_count).any()) get_.in.fail("has a damaged tween");
        tween.key_times.assign(times.begin(), times.end());
        return TweenData::share(std::move(tween));
    }

    PackReader get_;
    Place place_;
    std::shared_ptr<const void> owner_;
    const Limits& limits_;
    std::map<std::string, std::shared_ptr<const std::span<const std::byte>>> embedded_;  ///< By path.
    std::string entry_;  ///< Names the entry that is being read, at the start of a message.
    Diagnostics diagnostics_;
};

}  // namespace
}  // namespace detail

Result<Pack> open_pack_bytes(std::span<const std::byte> bytes, std::string_view path, std::shared_ptr<const void> owner,
                             const Limits& limits) {
    const auto refuse = [&](std::string message, Cause cause) {
        return Diagnostic{.place = {std::string{path}}, .message = std::move(message), .cause = cause};
    };
    if (!std::string_view{reinterpret_cast<const char*>(bytes.data()), bytes.size()}.starts_with(
            detail::pack_signature))
        return refuse("this is not a pack; `kineo pack` makes one", Cause::unknown_format);
    if (bytes.size() > limits.file_bytes)
        return refuse(detail::concat("the file is longer than the limit file_bytes=", limits.file_bytes),
                      Cause::over_limit);
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % detail::pack_alignment != 0) {
        const auto copy = std::make_shared<const std::vector<std::byte>>(bytes.begin(), bytes.end());
        return detail::PackOpener{*copy, path, copy, limits}.run();
    }
    return detail::PackOpener{bytes, path, std::move(owner), limits}.run();
}

Result<Pack> open_pack(std::string_view path, const Limits& limits) {
    const Result<detail::MappedFile> file = detail::map_file(path);
    if (!file) return file.diagnostics();
    return open_pack_bytes(file->bytes, path, file->owner, limits);
}

}  // namespace kineo
