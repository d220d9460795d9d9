#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace kineo::detail {

/// 64-bit FNV-1a. Saved playback holds these, so the function can never change.
class Fingerprint {
public:
    /// `value` has no padding.
    template <class T>
    void add(const T& value) {
        for (const auto byte : std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(value)) {
            hash_ = (hash_ ^ byte) * 0x100'0000'01B3;
        }
    }

    void add_text(std::string_view text) {
        for (const char c : text) add(c);
        add(std::uint64_t{text.size()});
    }

    [[nodiscard]] std::uint64_t value() const { return hash_; }

private:
    std::uint64_t hash_ = 0xCBF2'9CE4'8422'2325;
};

}  // namespace kineo::detail
