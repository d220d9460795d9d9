#include "formats/common/textures.hpp"

#include "kineo/image/image_file.hpp"

namespace kineo::detail {

Textures::Textures(Reading& reading, TextureRules rules)
    : reading_{reading}, rules_{rules}, paths_{reading.input.path(), reading.options} {}

TextureId Textures::find_in(const PathResolver::Folders& folders, std::string_view written, const Place& place) {
    const ResolvedPath texture = paths_.texture(written, folders);
    std::vector<Texture>& textures = reading_.builder.textures;
    const auto [at, is_new] = by_real_path_.try_emplace(texture.path, Entry{static_cast<TextureId>(textures.size())});
    Entry& entry = at->second;
    if (!texture.complaint.empty() && !std::exchange(entry.path_reported, true)) {
        reading_.diagnostics.warning(place, concat(rules_.noun, " ", quote(written), " ", texture.complaint));
    }
    if (is_new) textures.push_back({texture.path, texture.size ? *texture.size : measure(texture, written, place)});
    return entry.id;
}

Size Textures::measure(const ResolvedPath& texture, std::string_view written, const Place& place) {
    const auto fail = [&](std::string_view what, std::string_view detail, Cause cause) {
        std::string message = concat(rules_.noun, " ", quote(written), " ", what);
        if (!rules_.why_needed.empty()) message += concat(" (", rules_.why_needed, ")");
        reading_.diagnostics.add({rules_.if_missing, place, concat(message, detail), cause});
        return Size{};
    };
    if (!texture.exists) {
        // Never a mere warning: the asset would keep the path, and some renderer would open it.
        if (!texture.refusal.empty()) {
            reading_.diagnostics.error(place, concat(rules_.noun, " ", quote(written), " ", texture.refusal),
                                       Cause::file_access);
            return Size{};
        }
        const std::string where = texture.path == written ? "" : concat(" at ", quote(texture.path));
        return fail(concat("not found", where), hint(written), Cause::file_access);
    }

    const Result<Size> size = load_image_size(texture.path, *reading_.options.files, reading_.options.limits);
    if (size) return *size;
    const Diagnostic& reason = size.diagnostics()[0];
    return fail("cannot be read", concat(": ", reason.message),
                reason.cause == Cause::over_limit ? reason.cause : Cause::file_access);
}

std::string Textures::hint(std::string_view written) {
    if (is_absolute(written) && reading_.options.follow_paths == FollowPaths::anywhere) return "; its path is absolute";
    if (is_absolute(written)) return "; an absolute path is followed only inside the file's folder or the root";
    if (!reading_.options.root.empty() || reading_.options.follow_paths == FollowPaths::inside) return {};
    const std::optional<std::string> parent = paths_.finder().parent_that_holds(paths_.own_folder(), written);
    if (!parent) return {};
    const std::string folder = parent->empty() ? "." : *parent;
    const bool needs_quotes = folder.find_first_of(" \t\n'&;()<>|*?#") != std::string::npos;
    return concat("; it exists under ", quote(folder), ", so make that folder the root (--root ",
                  needs_quotes ? quote(folder) : folder, ")");
}

}  // namespace kineo::detail
