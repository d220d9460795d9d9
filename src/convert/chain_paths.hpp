#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/destination.hpp"
#include "kineo/formats/achx.hpp"

namespace kineo::detail {

/// One way that chains spell a texture's path.
struct ChainTexture {
    std::string written{};
    std::string path{};  ///< Where it leads from the input.
    bool exists = false;
    std::string_view refusal{};      ///< Why it must not be followed, if so.
    std::string path_from_output{};  ///< Where the same spelling leads from the output.
    bool can_stay = false;           ///< Whether that will do.
};

/// Each spelling that the document has, once.
[[nodiscard]] std::vector<ChainTexture> chain_textures(const achx::Document& document, std::string_view input,
                                                       std::string_view output, const Destination& destination,
                                                       const LoadOptions& options);

}  // namespace kineo::detail
