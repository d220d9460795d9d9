#pragma once

#include <string>
#include <variant>

#include "kineo/formats/graph.hpp"
#include "kineo/formats/scene.hpp"
#include "kineo/formats/tweens.hpp"
#include "kineo/model/asset.hpp"

namespace kineo {

/// The content of a file of any kind, as `load_document` returns it.
struct Document {
    std::string format{};  ///< For display: "WebGAL animation (v2)".
    std::variant<Asset, Tween, TweenTable, Scene, Graph> content{};
    std::string id{};       ///< The id that the file declares, if any. It should be unique among files of its kind.
    std::string sidecar{};  ///< For an asset: the path of the sidecar that was applied, if any.
    std::string graph{};    ///< For an asset: the path of the state graph that its sidecar names, if any.
};

}  // namespace kineo
