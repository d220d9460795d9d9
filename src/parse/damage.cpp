#include <algorithm>
#include <array>

#include "io/file_errors.hpp"
#include "parse/input.hpp"
#include "parse/strings.hpp"
#include "parse/xml.hpp"

namespace kineo::detail {

std::optional<Diagnostic> version_control_error(Input& input) {
    Place place{std::string{input.path()}};
    if (is_lfs_pointer(input.bytes())) return Diagnostic{.place = place, .message = std::string{lfs_pointer_message}};

    const std::string_view text = input.text();
    const std::size_t start = text.starts_with("<<<<<<< ") ? 0 : text.find("\n<<<<<<< ");
    if (start == std::string_view::npos || text.find("\n>>>>>>> ", start) == std::string_view::npos)
        return std::nullopt;
    place.line = static_cast<int>(std::ranges::count(text.substr(0, start + 1), '\n')) + 1;
    return Diagnostic{.place = place, .message = "there is an unresolved merge conflict"};
}

std::optional<Diagnostic> diagnose_damage(Input& input) {
    static constexpr auto extensions =
        std::to_array<std::string_view>({".json", ".xml", ".tres", ".tscn", ".ase", ".png", ".jpg", ".jpeg", ".webp",
                                         ".bmp", ".tga", ".gif", ".plist", ".atlas"});
    // A scene script may be empty, and is known by its statements even in a merge conflict.
    if (input.has_extension(".txt") && is_lfs_pointer(input.bytes())) return version_control_error(input);
    if (std::ranges::none_of(extensions, [&](std::string_view one) { return input.has_extension(one); })) return {};
    if (std::optional<Diagnostic> error = version_control_error(input)) return error;

    const Place place{std::string{input.path()}};
    if (trim(input.text()).empty()) return Diagnostic{.place = place, .message = "the file is empty"};
    if (input.has_extension(".json") && input.json().is_cut_short) return input.json().error;
    if (input.has_extension(".xml") && input.opens_with('<') && !exists(input.xml().root())) return input.xml().error();
    return std::nullopt;
}

}  // namespace kineo::detail
