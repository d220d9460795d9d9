#include "formats/bank/heading.hpp"

#include <map>

#include "model/text.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::bank {
namespace {

using detail::JsonValue;

/// By the end of the sheet's path, in lower case and from a `/`.
using ColumnsByTail = std::map<std::string, int, std::less<>>;

ColumnsByTail columns_of_sheets(JsonValue root) {
    ColumnsByTail columns;
    for (const JsonValue& sheet : root["spritesheets"].items()) {
        std::string tail;
        const std::string written = detail::fold_case(sheet["path"].string());
        for (const std::string_view name : detail::PathParts::of(written).names) tail.append("/").append(name);
        columns.emplace(std::move(tail), sheet["columns"].integer(1));
    }
    return columns;
}

std::optional<int> columns_of(const Texture& texture, const ColumnsByTail& sheets) {
    const std::string path = detail::concat("/", detail::fold_case(texture.path));
    for (std::size_t at = 0; at != std::string::npos; at = path.find('/', at + 1)) {
        if (const auto found = sheets.find(std::string_view{path}.substr(at)); found != sheets.end())
            return found->second;
    }
    return std::nullopt;
}

}  // namespace

Heading heading_of(detail::Input& input, const Asset& asset) {
    Heading heading{.columns = std::vector<int>(asset.textures().size())};
    if (!asset.format().starts_with("Olympe bank")) return heading;
    const JsonValue root{input.json()};
    for (const std::string_view key : {"id", "bankId", "bankName"}) {
        if (root[key].string() == asset.name()) heading.id = asset.name();
    }
    const ColumnsByTail sheets = columns_of_sheets(root);
    const int shared = root["columns"].integer(0);
    for (std::size_t i = 0; i < heading.columns.size(); ++i) {
        heading.columns[i] = columns_of(asset.textures()[i], sheets).value_or(shared);
    }
    return heading;
}

}  // namespace kineo::bank
