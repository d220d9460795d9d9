#include <map>

#include "formats/bank/bank.hpp"
#include "model/text.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::bank {
namespace {

/// Keyed by the sheet's path in lower case, with a leading `/`, to match the end of a texture's path.
using ColumnsByTail = std::map<std::string, int, std::less<>>;

ColumnsByTail columns_of_sheets(JsonValue root) {
    ColumnsByTail columns;
    for (const JsonValue& sheet : root["spritesheets"].items()) {
        std::string tail;
        const std::string written = fold_case(sheet["path"].string());
        for (const std::string_view name : PathParts::of(written).names) tail.append("/").append(name);
        columns.emplace(std::move(tail), sheet["columns"].integer(1));
    }
    return columns;
}

std::optional<int> columns_of(const Texture& texture, const ColumnsByTail& sheets) {
    const std::string path = concat("/", fold_case(texture.path));
    for (std::size_t at = 0; at != std::string::npos; at = path.find('/', at + 1)) {
        if (const auto found = sheets.find(std::string_view{path}.substr(at)); found != sheets.end())
            return found->second;
    }
    return std::nullopt;
}

}  // namespace

AssetFileInfo read_info(Input& input, const Asset& asset) {
    AssetFileInfo info{.columns = std::vector<int>(asset.textures().size())};
    const JsonValue root{input.json()};
    for (const std::string_view key : {"id", "bankId", "bankName"}) {
        if (root[key].string() == asset.name()) info.id = asset.name();
    }
    const ColumnsByTail sheets = columns_of_sheets(root);
    const int shared = root["columns"].integer(0);
    for (std::size_t i = 0; i < info.columns.size(); ++i) {
        info.columns[i] = columns_of(asset.textures()[i], sheets).value_or(shared);
    }
    return info;
}

}  // namespace kineo::detail::bank
