#include "formats/pack/pack.hpp"

#include <set>

#include "io/file_errors.hpp"
#include "kineo/formats/pack.hpp"
#include "pack/layout.hpp"
#include "parse/spelling.hpp"

namespace kineo {
namespace detail::pack {
namespace {

/// The runtime opens no file but the pack, so the pictures beside it are looked for here.
Diagnostics check_textures(const Pack& pack, std::string_view path, const LoadOptions& options) {
    Diagnostics found;
    std::set<std::string_view> checked;
    const auto check = [&](const Texture& texture) {
        if (texture.embedded || !checked.insert(texture.path).second) return;
        const Files::Kind kind = options.files->kind(texture.path);
        const std::string subject = concat("the picture ", quote(texture.path));
        if (kind == Files::Kind::forbidden) {
            found.error({std::string{path}}, subject + " may not be read", Cause::file_access);
        } else if (kind != Files::Kind::file && !(options.texture_size && options.texture_size(texture.path))) {
            found.warning({std::string{path}}, subject + " is not beside the pack", Cause::file_access);
        }
    };
    for (const auto& [id, entry] : pack.assets) {
        for (const Texture& texture : entry.content.textures()) check(texture);
    }
    return found;
}

Result<Pack> open_owned(std::string bytes, std::string_view path, const LoadOptions& options) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    Result<Pack> pack = open_pack_bytes(std::as_bytes(std::span{*owner}), path, owner, options.limits);
    if (!pack) return pack;
    Diagnostics found = check_textures(*pack, path, options);
    return {*std::move(pack), std::move(found)};
}

std::string ask_for_entry(const Pack& pack) {
    constexpr std::size_t most_listed = 20;
    std::string text = concat("the pack has ", pack.assets.size(), " assets, so choose an entry by its id (--entry)");
    std::size_t listed = 0;
    for (const auto& [id, entry] : pack.assets) {
        if (listed++ == most_listed) return text + ", ...";
        text += concat(listed == 1 ? ": " : ", ", quote(id));
    }
    return text;
}

std::string no_such_entry(const Pack& pack, std::string_view id) {
    std::vector<std::string_view> ids;
    const auto add_ids = [&](const auto& entries) {
        for (const auto& [known, entry] : entries) ids.emplace_back(known);
    };
    add_ids(pack.assets), add_ids(pack.graphs), add_ids(pack.tweens);
    return concat("the pack has no entry ", quote(id), did_you_mean(id, ids));
}

bool detect(Input& input) { return input.bytes().starts_with(pack_signature); }

void read(ReadContext& context) {
    const std::string_view path = context.input.path();
    context.used_options.entry = true;
    const Result<Pack> pack = open(context.input, context.options);
    context.diagnostics.add(pack.diagnostics());
    if (!pack) return;
    const Result<Document> entry = choose_entry(*pack, context.options.entry, path);
    context.diagnostics.add(entry.diagnostics());
    if (!entry) return;
    const Asset* asset = std::get_if<Asset>(&entry->content);
    if (asset == nullptr) {
        return context.diagnostics.error(
            {std::string{path}}, concat("the entry ", quote(context.options.entry), " has no clips of its own"));
    }
    context.builder = AssetBuilder::from(*asset);
    context.builder.place.file = path;
}

}  // namespace

Result<Pack> open(const Input& input, const LoadOptions& options) {
    return open_owned(std::string{input.bytes()}, input.path(), options);
}

Result<Document> choose_entry(const Pack& pack, std::string_view id, std::string_view path) {
    const bool is_only = id.empty() && pack.assets.size() == 1;
    if (const Asset asset = is_only ? pack.assets.begin()->second.content : pack.asset(id))
        return Document{std::string{asset.format()}, asset};
    if (const Graph graph = pack.graph(id)) return Document{graph.definition().format, graph};
    if (const Tween tween = pack.tween(id)) return Document{"Tween", tween};
    return Diagnostic{.place = {std::string{path}},
                      .message = id.empty() ? ask_for_entry(pack) : no_such_entry(pack, id)};
}

constinit const Format format{.kind = FormatKind::pack, .detect = detect, .read_asset = read, .extension = ".kineo"};

}  // namespace detail::pack

bool is_pack(std::string_view path, const Files& files) {
    const Result<std::string> start = files.read(path, detail::pack_signature.size());
    return start && *start == detail::pack_signature;
}

Result<Pack> load_pack(std::string_view path, const LoadOptions& options) {
    return detail::catch_out_of_memory(path, [&]() -> Result<Pack> {
        Result<std::string> bytes = read_file(path, *options.files, options.limits);
        if (!bytes) return bytes.diagnostics();
        return detail::pack::open_owned(*std::move(bytes), path, options);
    });
}

}  // namespace kineo
