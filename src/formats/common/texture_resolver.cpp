#include "formats/common/texture_resolver.hpp"

#include "image/animated_image.hpp"

namespace kineo::detail {

TextureResolver::TextureResolver(ReadContext& context, TextureRules rules, std::string_view file)
    : context_{context}, rules_{rules}, paths_{file, context.options} {}

TextureId TextureResolver::find_in(const PathResolver::Folders& folders, std::string_view written, const Place& place) {
    const ResolvedPath texture = paths_.texture(written, folders);
    std::vector<Texture>& textures = context_.builder.textures;
    const auto [at, is_new] = by_real_path_.try_emplace(texture.path, Entry{static_cast<TextureId>(textures.size())});
    Entry& entry = at->second;
    if (!texture.warning.empty() && !std::exchange(entry.path_reported, true)) {
        context_.diagnostics.warning(place, concat(rules_.noun, " ", quote(written), " ", texture.warning));
    }
    if (is_new) textures.push_back({texture.path, texture.size ? *texture.size : measure(texture, written, place)});
    return entry.id;
}

Size TextureResolver::measure(const ResolvedPath& texture, std::string_view written, const Place& place) {
    const auto fail = [&](std::string_view what, std::string_view detail, Cause cause) {
        std::string message = concat(rules_.noun, " ", quote(written), " ", what);
        if (!rules_.why_needed.empty()) message += concat(" (", rules_.why_needed, ")");
        context_.diagnostics.add({rules_.if_missing, place, concat(message, detail), cause});
        return Size{};
    };
    if (!texture.exists) {
        // Always an error: otherwise the asset would keep the path, and a renderer would open it.
        if (!texture.blocked_reason.empty()) {
            context_.diagnostics.error(place, concat(rules_.noun, " ", quote(written), " ", texture.blocked_reason),
                                       Cause::file_access);
            return Size{};
        }
        const std::string where = texture.path == written ? "" : concat(" at ", quote(texture.path));
        return fail(concat("not found", where), hint(written), Cause::file_access);
    }

    const Result<ImageInfo> info = load_image_info(texture.path, *context_.options.files, context_.options.limits);
    if (info && info->is_animated) {
        context_.diagnostics.warning(
            place, concat(rules_.noun, " ", quote(written), " is animated; only its first picture is used"),
            Cause::left_out);
    }
    if (info) return info->size;
    const Diagnostic& reason = info.diagnostics()[0];
    return fail("cannot be read", concat(": ", reason.message),
                reason.cause == Cause::over_limit ? reason.cause : Cause::file_access);
}

std::string TextureResolver::hint(std::string_view written) {
    if (is_absolute(written) && context_.options.follow_paths == FollowPaths::anywhere) return "; its path is absolute";
    if (is_absolute(written)) return "; an absolute path is followed only inside the file's folder or the root";
    if (!context_.options.root.empty() || context_.options.follow_paths == FollowPaths::inside) return {};
    const std::optional<std::string> parent = paths_.finder().find_in_parents(paths_.own_folder(), written);
    if (!parent) return {};
    const std::string folder = parent->empty() ? "." : *parent;
    const bool needs_quotes = folder.find_first_of(" \t\n'&;()<>|*?#") != std::string::npos;
    return concat("; it exists under ", quote(folder), ", so make that folder the root (--root ",
                  needs_quotes ? quote(folder) : folder, ")");
}

}  // namespace kineo::detail
