#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "kineo/formats/load.hpp"
#include "kineo/formats/scene.hpp"
#include "kineo/formats/tweens.hpp"

namespace kineo {

/// What a file turned out to hold.
struct Document {
    std::string format{};  ///< For people: "WebGAL animation (v2)".
    std::variant<Asset, Tween, TweenTable, Scene> content{};
};

/// For tools that are handed files of every kind: reads whichever it is, parsing once. A file of no kind that kineo
/// knows gives one error, with `Cause::unknown_format`.
[[nodiscard]] Result<Document> load_document(std::string_view path, const LoadOptions& options = {});

}  // namespace kineo
