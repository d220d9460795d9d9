#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <variant>

#include "kineo/formats/graph.hpp"
#include "kineo/formats/scene.hpp"
#include "kineo/formats/tweens.hpp"
#include "kineo/load/load.hpp"

namespace kineo {

/// What a file turned out to hold.
struct Document {
    std::string format{};  ///< For people: "WebGAL animation (v2)".
    std::variant<Asset, Tween, TweenTable, Scene, Graph> content{};
    std::string id{};  ///< Empty unless the file declares one, which no other of its kind should share.
};

/// Hears what is being loaded, a line at a time and with no line end.
using Log = std::function<void(std::string_view line)>;

/// For tools that are handed files of every kind: reads whichever it is, parsing once. A file of no kind that kineo
/// knows gives one error, with `Cause::unknown_format`. `log` hears of assets and graphs.
[[nodiscard]] Result<Document> load_document(std::string_view path, const LoadOptions& options = {},
                                             const Log& log = {});

}  // namespace kineo
