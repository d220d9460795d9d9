#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/color.hpp"
#include "kineo/model/diagnostics.hpp"

namespace kineo::detail::spine {

/// A byte of flags.
struct Flags {
    std::uint8_t bits = 0;

    [[nodiscard]] bool operator[](int bit) const { return (bits >> bit & 1) != 0; }
    [[nodiscard]] unsigned field(int first_bit, int width) const { return bits >> first_bit & ((1U << width) - 1); }
};

/// Reads the values of a binary skeleton in turn. Nothing in the file can be skipped, so the first error ends it: from
/// then on every value is 0 or empty, and a reader needs to check `failed` only before it uses an index.
class ByteCursor {
public:
    ByteCursor(std::string_view bytes, std::string_view file, Diagnostics& diagnostics)
        : bytes_{bytes}, file_{file}, diagnostics_{diagnostics} {}

    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }

    std::uint8_t byte() { return has(1) ? static_cast<std::uint8_t>(bytes_[at_++]) : 0; }
    bool boolean() { return byte() != 0; }
    Flags flags() { return {byte()}; }
    std::uint32_t big_endian(std::size_t size) {
        if (!has(size)) return 0;
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < size; ++i) value = value << 8 | static_cast<std::uint8_t>(bytes_[at_ + i]);
        at_ += size;
        return value;
    }
    float real() {
        const auto value = std::bit_cast<float>(big_endian(4));
        if (std::isfinite(value)) return value;
        fail("a number is not finite");
        return 0;
    }
    float real_if(bool present, float fallback = 0) { return present ? real() : fallback; }
    /// A mix is 0 without this bit. With it, the next bit says whether it is stored, or is 1.
    float mix(Flags flags, int bit) { return flags[bit] ? real_if(flags[bit + 1], 1) : 0; }
    /// In place of what `out` held.
    void reals(std::size_t count, std::vector<float>& out);
    Color color() { return {byte(), byte(), byte(), byte()}; }
    /// Nothing for a slot that has none.
    std::optional<Color> dark_color();
    void skip(std::size_t size) { at_ += has(size) ? size : 0; }

    std::uint32_t varint();
    std::int32_t signed_varint() { return static_cast<std::int32_t>(varint()); }
    std::int32_t zigzag();
    /// The length of a list whose items each take at least `item_bytes`.
    std::uint32_t count(std::size_t item_bytes = 1);
    /// An index into a list of `size` of `noun`.
    std::uint32_t index(std::size_t size, std::string_view noun) { return checked_index(varint(), size, noun); }
    std::uint32_t checked_index(std::uint32_t index, std::size_t size, std::string_view noun);

    /// Nothing for null. It refers to the file's bytes.
    std::optional<std::string_view> nullable_string();
    std::string_view string() { return nullable_string().value_or(""); }
    void skip_string();
    void read_string_table();
    /// An entry of that table; nothing for null.
    std::optional<std::string_view> nullable_reference();
    std::string_view reference() { return nullable_reference().value_or(""); }

    /// Messages start with this subject, as in `clip "run": `, until it is left. Both texts must outlive that.
    void enter(std::string_view noun, std::string_view name);
    void leave() { subject_noun_ = {}; }
    void fail(std::string_view message);
    void warn(std::string_view message) { report(Severity::warning, message); }

private:
    [[nodiscard]] bool has(std::size_t size) {
        if (size <= left()) return true;
        fail("the file ends early");
        return false;
    }
    void report(Severity severity, std::string_view message);

    std::string_view bytes_;
    std::size_t at_ = 0;
    bool failed_ = false;
    std::vector<std::string_view> string_table_;
    std::string_view file_;
    std::string_view subject_noun_;
    std::string_view subject_name_;
    Diagnostics& diagnostics_;
};

}  // namespace kineo::detail::spine
