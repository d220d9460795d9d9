#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>

namespace kineo::detail {

/// A span that owns its bytes, as `Texture::embedded` is.
template <class Container>
[[nodiscard]] std::shared_ptr<const std::span<const std::byte>> shared_bytes(Container bytes) {
    const auto kept = std::make_shared<std::pair<Container, std::span<const std::byte>>>();
    kept->first = std::move(bytes);
    kept->second = std::as_bytes(std::span{kept->first});
    return {kept, &kept->second};
}

}  // namespace kineo::detail
