#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "kineo/model/diagnostics.hpp"

namespace kineo::detail {

struct MappedFile {
    std::span<const std::byte> bytes{};
    std::shared_ptr<const void> owner{};  ///< Unmaps the file.
};

/// `path` is UTF-8.
[[nodiscard]] Result<MappedFile> map_file(std::string_view path);

}  // namespace kineo::detail
