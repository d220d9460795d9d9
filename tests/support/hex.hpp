#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::test {

inline std::vector<std::byte> from_hex(std::string_view digits) {
    std::vector<std::byte> bytes;
    for (; !digits.empty(); digits.remove_prefix(2))
        bytes.push_back(static_cast<std::byte>(std::stoi(std::string{digits.substr(0, 2)}, nullptr, 16)));
    return bytes;
}

}  // namespace kineo::test
