#include "formats/spine/byte_cursor.hpp"

#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::spine {

void ByteCursor::reals(std::size_t count, std::vector<float>& out) {
    out.resize(has(count * 4) ? count : 0);
    for (float& value : out) value = real();
}

std::optional<Color> ByteCursor::dark_color() {
    const auto [unused, red, green, blue] = color();
    return (unused & red & green & blue) == 0xFF ? std::nullopt : std::optional{Color{red, green, blue}};
}

std::uint32_t ByteCursor::varint() {
    std::uint32_t value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
        const std::uint32_t part = byte();
        value |= (part & 0x7F) << shift;
        if (part < 0x80) break;
    }
    return failed_ ? 0 : value;
}

std::int32_t ByteCursor::zigzag() {
    const std::uint32_t value = varint();
    return static_cast<std::int32_t>(value >> 1 ^ (0 - (value & 1)));
}

std::uint32_t ByteCursor::count(std::size_t item_bytes) {
    const std::uint32_t items = varint();
    if (items <= left() / item_bytes) return items;
    fail(concat("the file ends early: a list of ", items, " does not fit in the ", left(), " bytes that remain"));
    return 0;
}

std::uint32_t ByteCursor::checked_index(std::uint32_t index, std::size_t size, std::string_view noun) {
    if (index < size) return index;
    fail(concat("there is no ", noun, " number ", index));
    return 0;
}

std::optional<std::string_view> ByteCursor::nullable_string() {
    const std::uint32_t size_and_one = varint();
    if (size_and_one == 0 || !has(size_and_one - 1)) return std::nullopt;
    const std::string_view text = bytes_.substr(at_, size_and_one - 1);
    if (!is_utf8(text)) {
        fail(concat("the text ", quote(text), " is not UTF-8"));
        return std::nullopt;
    }
    at_ += text.size();
    return text;
}

void ByteCursor::skip_string() {
    if (const std::uint32_t size_and_one = varint(); size_and_one > 0) skip(size_and_one - 1);
}

void ByteCursor::read_string_table() {
    string_table_.resize(count());
    for (std::string_view& text : string_table_) text = string();
}

std::optional<std::string_view> ByteCursor::nullable_reference() {
    const std::uint32_t index_and_one = index(string_table_.size() + 1, "string");
    if (index_and_one == 0) return std::nullopt;
    return string_table_[index_and_one - 1];
}

void ByteCursor::enter(std::string_view noun, std::string_view name) {
    subject_noun_ = noun;
    subject_name_ = name;
}

void ByteCursor::fail(std::string_view message) {
    report(Severity::error, message);
    failed_ = true;
    at_ = bytes_.size();
}

void ByteCursor::report(Severity severity, std::string_view message) {
    if (diagnostics_.has_errors()) return;
    const std::string subject = subject_noun_.empty() ? "" : concat(subject_noun_, " ", quote(subject_name_), ": ");
    diagnostics_.add({severity, {std::string{file_}}, concat("byte ", at_, ": ", subject, message)});
}

}  // namespace kineo::detail::spine
