#include "kineo/pack/pack.hpp"
#include "model/text.hpp"
#include "pack/pack_writer.hpp"
#include "tween/tween_bytes.hpp"

namespace kineo {
namespace detail {
namespace {

class PackSaver {
public:
    explicit PackSaver(std::string_view path) : path_{path} {}

    Result<std::string> run(const Pack& pack) && {
        put_.out.append(std::as_bytes(std::span{pack_signature}));
        put_(pack_version, std::string{pack_mark});
        put_count(pack.sheets.size());
        for (const Texture& sheet : pack.sheets) {
            put(sheet);
            put_(sheet.embedded ? *sheet.embedded : std::span<const std::byte>{});
        }
        put_entries(pack.assets);
        put_entries(pack.graphs);
        put_entries(pack.tweens);
        const std::vector<std::byte>& bytes = put_.out.bytes;
        return {std::string{reinterpret_cast<const char*>(bytes.data()), bytes.size()}, std::move(diagnostics_)};
    }

private:
    void put_count(std::size_t count) { put_(static_cast<std::uint32_t>(count)); }

    template <class T>
    void put_entries(const Pack::Entries<T>& entries) {
        put_count(entries.size());
        for (const auto& [id, entry] : entries) {
            if (!entry.content) error(concat("the entry ", quote(id), " is an empty handle"));
            put_(id, entry.paths, entry.graph);
            put(entry.content);
        }
    }

    void put(const Texture& texture) {
        const std::string_view folder = folder_of_pack(path_);
        const std::string name = texture.path.starts_with(folder) ? texture.path.substr(folder.size()) : "";
        if (!stays_in_folder(name)) error(concat("the texture ", quote(texture.path), " is not in the pack's folder"));
        if (texture.pixels) error(concat("the texture ", quote(texture.path), " has pixels that are on no sheet"));
        put_(name, texture.size, texture.premultiplied, texture.extruded, texture.sampling, texture.source);
    }

    void put(const Asset& handle) {
        const AssetData& asset = AssetData::of(handle);
        put_count(asset.textures.size());
        for (const Texture& texture : asset.textures) put(texture);
        with_stored_fields(asset, put_);
        put_count(asset.extras.size() - 1);
        for (const FrameExtras& extras : std::span{asset.extras}.subspan(1)) put_(extras);
        put_(asset.skeleton != nullptr);
        if (!asset.skeleton) return;
        put_(asset.skeleton->default_set, asset.skeleton->rules);
        for_each_array(std::ref(put_), *asset.skeleton);
    }

    void put(const Graph& graph) { put_(graph.definition()); }

    void put(const Tween& tween) {
        put_tween_keys(put_.out, tween);
        put_(tween.key_times());
    }

    void error(std::string message) { diagnostics_.error({std::string{path_}}, std::move(message)); }

    std::string_view path_;
    PackWriter put_;
    Diagnostics diagnostics_;
};

}  // namespace
}  // namespace detail

Result<std::string> write_pack(const Pack& pack, std::string_view path) { return detail::PackSaver{path}.run(pack); }

}  // namespace kineo
