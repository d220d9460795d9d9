#include "formats/spine/version.hpp"

#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::spine {
namespace {

std::optional<Version> parse_version(std::string_view text) {
    const std::size_t dot = text.find('.');
    if (dot == std::string_view::npos) return std::nullopt;
    const std::string_view rest = text.substr(dot + 1);
    const std::optional<int> series = parse_int(text.substr(0, dot));
    const std::optional<int> release = parse_int(rest.substr(0, rest.find_first_not_of("0123456789")));
    return series && release ? std::optional{Version{*series, *release}} : std::nullopt;
}

}  // namespace

std::optional<Version> supported_version(std::string_view text, Encoding encoding, const Place& place,
                                         Diagnostics& diagnostics) {
    const auto refuse = [&](std::string_view what, std::string_view advice) {
        diagnostics.error(place, concat(what, "; ", advice));
        return std::nullopt;
    };
    constexpr std::string_view export_again = "export it again from Spine 3.8 to 4.3";
    if (text.empty()) return refuse("the file does not give its Spine version", export_again);

    const std::optional<Version> version = parse_version(text);
    const std::string named = concat("Spine version ", quote(text));
    if (!version) return refuse(concat(named, " is not a version number"), export_again);
    if (*version > v4_3) return refuse(concat(named, " is too new"), "export it for Spine 4.3");
    if (*version < v3_5 || (*version > v3_8 && *version < v4_0)) {
        return refuse(concat(named, " is not one that kineo reads"), export_again);
    }
    if (encoding == Encoding::binary && *version < v3_8) {
        return refuse(concat(named, " is too old to be read as binary"), "export it as JSON");
    }
    if (*version == v4_3 && text.find("-beta") != std::string_view::npos) {
        diagnostics.warning(place, concat(named, " is a beta, whose keys may differ from those of the release"));
    }
    return version;
}

}  // namespace kineo::detail::spine
