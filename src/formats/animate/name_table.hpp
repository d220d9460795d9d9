#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace kineo::animate {

struct NameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

/// Indices by name. A look-up does not allocate.
using NameTable = std::unordered_map<std::string, std::uint32_t, NameHash, std::equal_to<>>;

}  // namespace kineo::animate
