#include "formats/textures.hpp"

#include "io/refusals.hpp"
#include "kineo/image/image_file.hpp"

namespace kineo::detail {

Textures::Textures(Reading& reading, TextureRules rules)
    : reading_{reading},
      rules_{rules},
      finder_{*reading.options.files},
      own_folder_{parent_of(reading.input.path())},
      start_folder_{rules.from_root && !reading.options.root.empty() ? reading.options.root : own_folder_} {}

TextureId Textures::find_in(std::string_view folder, std::string_view written, const Place& place) {
    const Located texture = locate(folder, written);
    std::vector<Texture>& textures = reading_.builder.textures;
    const auto [at, is_new] = by_real_path_.try_emplace(texture.path, Entry{static_cast<TextureId>(textures.size())});
    Entry& entry = at->second;
    if (!texture.complaint.empty() && !std::exchange(entry.path_reported, true)) {
        reading_.diagnostics.warning(place, concat(rules_.noun, " ", quote(written), " ", texture.complaint));
    }
    if (is_new) textures.push_back({texture.path, texture.size ? *texture.size : measure(texture, written, place)});
    return entry.id;
}

Textures::Located Textures::locate(std::string_view folder, std::string_view written) {
    const std::string& root = reading_.options.root;
    std::optional<Located> texture = locate_in(folder, written);
    if (!texture && !rules_.from_root && !root.empty()) texture = locate_in(root, written);
    if (texture) return *texture;

    if (is_absolute(written)) {
        std::optional<std::string> path = finder_.find_tail(own_folder_, written);
        if (!path && !root.empty()) path = finder_.find_tail(root, written);
        if (path) {
            return {*path, true, given_size(*path),
                    concat("has an absolute path that does not exist here; using ", quote(*path))};
        }
    }
    return {.path = join_paths(folder, written), .exists = false};
}

std::optional<Textures::Located> Textures::locate_in(std::string_view folder, std::string_view written) {
    Located exact{.path = join_paths(folder, written)};
    if (is_absolute(written)) exact.complaint = "has an absolute path, which other machines will lack";
    exact.size = given_size(exact.path);
    if (exact.size) return exact;

    const std::optional<std::string> path = finder_.find(folder, written);
    if (!path) return std::nullopt;
    if (*path == exact.path) return exact;
    return Located{*path, true, given_size(*path),
                   concat("has the wrong letter case or form of accent; using ", quote(*path))};
}

std::optional<Size> Textures::given_size(std::string_view path) const {
    return reading_.options.texture_size ? reading_.options.texture_size(path) : std::nullopt;
}

Size Textures::measure(const Located& texture, std::string_view written, const Place& place) {
    const auto fail = [&](std::string_view what, std::string_view detail, Cause cause) {
        std::string message = concat(rules_.noun, " ", quote(written), " ", what);
        if (!rules_.why_needed.empty()) message += concat(" (", rules_.why_needed, ")");
        reading_.diagnostics.add({rules_.if_missing, place, concat(message, detail), cause});
        return Size{};
    };
    if (!texture.exists) {
        // Never a mere warning: the asset would keep the path, and some renderer would open it.
        if (reading_.options.files->kind(texture.path) == Files::Kind::forbidden) {
            reading_.diagnostics.error(place, concat(rules_.noun, " ", quote(written), " ", is_forbidden),
                                       Cause::file_access);
            return Size{};
        }
        const std::string where = texture.path == written ? "" : concat(" at ", quote(texture.path));
        return fail(concat("not found", where), hint(written), Cause::file_access);
    }

    const Result<Size> size = load_image_size(texture.path, *reading_.options.files, reading_.options.limits);
    if (size) return *size;
    const Diagnostic& reason = size.diagnostics()[0];
    // It is the picture that is of an unknown format, and not the file being loaded.
    return fail("cannot be read", concat(": ", reason.message),
                reason.cause == Cause::unknown_format ? Cause::bad_data : reason.cause);
}

std::string Textures::hint(std::string_view written) {
    if (is_absolute(written)) return "; its path is absolute";
    if (!reading_.options.root.empty()) return {};
    const std::optional<std::string> parent = finder_.parent_that_holds(own_folder_, written);
    if (!parent) return {};
    const std::string folder = parent->empty() ? "." : *parent;
    const bool needs_quotes = folder.find_first_of(" \t\n'&;()<>|*?#") != std::string::npos;
    return concat("; it exists under ", quote(folder), ", so make that folder the root (--root ",
                  needs_quotes ? quote(folder) : folder, ")");
}

}  // namespace kineo::detail
