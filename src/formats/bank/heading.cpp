#include "formats/bank/heading.hpp"

#include "formats/paths.hpp"
#include "formats/strings.hpp"

namespace kineo::bank {
namespace {

using detail::JsonValue;

int columns_of(const Texture& texture, JsonValue root) {
    const std::string path = detail::lower_case(texture.path);
    for (const JsonValue& sheet : root["spritesheets"].items()) {
        std::string tail;
        const std::string written = detail::lower_case(sheet["path"].string());
        for (const std::string_view name : detail::PathParts::of(written).names) tail.append("/").append(name);
        if (("/" + path).ends_with(tail)) return sheet["columns"].integer(1);
    }
    return root["columns"].integer(0);
}

}  // namespace

Heading heading_of(detail::Input& input, const Asset& asset) {
    Heading heading{.columns = std::vector<int>(asset.textures().size())};
    if (!asset.format().starts_with("Olympe bank")) return heading;
    const JsonValue root{input.json()};
    for (const std::string_view key : {"id", "bankId", "bankName"}) {
        if (root[key].string() == asset.name()) heading.id = asset.name();
    }
    for (std::size_t i = 0; i < heading.columns.size(); ++i) heading.columns[i] = columns_of(asset.textures()[i], root);
    return heading;
}

}  // namespace kineo::bank
