#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/common/format.hpp"

namespace kineo::detail::dragonbones {

[[nodiscard]] inline bool is_binary(std::string_view bytes) { return bytes.starts_with("DBDT"); }

/// A binary file is a JSON header, and then a body of arrays that hold its meshes and keys.
struct BinaryParts {
    std::string_view header;
    std::string_view body;
};

/// Nothing if the file ends before its header does.
[[nodiscard]] std::optional<BinaryParts> split_binary(std::string_view bytes);

/// The arrays of a body. A read outside its array gives 0, and the first is an error.
class BinaryBody {
public:
    /// In the file's order. `floats` and `key_floats` hold floats, and the others 16-bit numbers.
    enum class Array : std::uint8_t { ints, floats, key_ints, key_floats, keys, tracks, colors };

    /// `header` is the header's top-level object.
    BinaryBody(std::string_view bytes, JsonValue header);

    [[nodiscard]] bool ok() const { return ok_; }
    /// Errors are reported at this value from now on.
    void read_for(JsonValue item) { item_ = item; }

    /// A position or a size.
    [[nodiscard]] std::size_t count(Array array, std::size_t at) { return element(array, at, 2); }
    [[nodiscard]] int integer(Array array, std::size_t at) { return static_cast<std::int16_t>(element(array, at, 2)); }
    [[nodiscard]] float real(Array array, std::size_t at) { return std::bit_cast<float>(element(array, at, 4)); }
    [[nodiscard]] Vec2 pair(Array array, std::size_t at) { return {real(array, at), real(array, at + 1)}; }

private:
    [[nodiscard]] std::uint32_t element(Array array, std::size_t at, std::size_t size);

    std::array<std::string_view, 7> arrays_{};
    JsonValue item_;
    bool ok_ = true;
};

/// A position in an array, as the header gives it. One that is negative lies outside every array.
[[nodiscard]] std::size_t position_of(JsonValue value);

}  // namespace kineo::detail::dragonbones
