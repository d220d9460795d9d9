#include "parse/xml.hpp"

#include <algorithm>
#include <cstdint>

#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

std::size_t utf8_length(char32_t unit) {
    const bool half_of_a_pair = unit >= 0xD800 && unit < 0xE000;
    if (unit < 0x80) return 1;
    if (unit < 0x800 || half_of_a_pair) return 2;
    return unit < 0x10000 ? 3 : 4;
}

/// In blocks whose count fits a byte, which compilers turn into far better vector code than `std::count`.
std::ptrdiff_t count_line_ends(std::string_view text) {
    constexpr std::size_t block = 128;
    std::ptrdiff_t count = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        std::uint8_t in_block = 0;
        for (std::size_t i = 0; i < block; ++i)
            in_block = static_cast<std::uint8_t>(in_block + (text[i] == '\n' ? 1 : 0));
        count += in_block;
    }
    return count + std::ranges::count(text, '\n');
}

std::string explain(const pugi::xml_parse_result& result) {
    switch (result.status) {
        case pugi::status_no_document_element: return "there is no root element";
        case pugi::status_end_element_mismatch: return "an element is not closed, or is closed by the wrong tag";
        case pugi::status_unrecognized_tag: return "a < starts no tag";
        default: return fold_case(result.description());
    }
}

/// pugixml does not expand entities, so references to them would be read as plain text.
bool declares_entities(pugi::xml_node node) {
    return node.type() == pugi::node_doctype &&
           std::string_view{node.value()}.find("<!ENTITY") != std::string_view::npos;
}

struct DepthCheck final : pugi::xml_tree_walker {
    explicit DepthCheck(std::size_t levels) : limit{levels} {}

    bool for_each(pugi::xml_node& node) override {
        if (static_cast<std::size_t>(depth()) < limit || node.type() != pugi::node_element) return true;
        too_deep = node;
        return false;
    }

    std::size_t limit;
    pugi::xml_node too_deep{};
};

}  // namespace

CodeUnits CodeUnits::of(pugi::xml_encoding encoding) {
    switch (encoding) {
        case pugi::encoding_latin1: return {1, false};
        case pugi::encoding_utf16_le: return {2, false};
        case pugi::encoding_utf16_be: return {2, true};
        case pugi::encoding_utf32_le: return {4, false};
        case pugi::encoding_utf32_be: return {4, true};
        default: return {};
    }
}

std::u32string CodeUnits::split(std::string_view bytes) const {
    std::u32string units(bytes.size() / width, 0);
    for (char32_t& unit : units) {
        for (std::size_t i = 0; i < width; ++i) {
            unit = (unit << 8) | static_cast<unsigned char>(bytes[big_endian ? i : width - 1 - i]);
        }
        bytes.remove_prefix(width);
    }
    return units;
}

XmlDocument::XmlDocument(std::string_view bytes, std::string_view file, const Limits& limits)
    : bytes_{bytes}, file_{file} {
    constexpr unsigned options =
        pugi::parse_default | pugi::parse_doctype | pugi::parse_embed_pcdata | pugi::parse_ws_pcdata_single;
    const pugi::xml_parse_result result = tree_.load_buffer(bytes.data(), bytes.size(), options);
    units_ = CodeUnits::of(result.encoding);
    if (!result) {
        error_ = {.place = place(result.offset), .message = concat("not valid XML: ", explain(result))};
    } else if (const pugi::xml_node second = root().next_sibling(); second.type() == pugi::node_element) {
        error_ = {.place = place(second.offset_debug()), .message = "not valid XML: there is a second root element"};
    } else if (const pugi::xml_node doctype = tree_.find_child(declares_entities); !doctype.empty()) {
        error_ = {.place = place(doctype.offset_debug()),
                  .message = "the file declares XML entities, which are not expanded"};
    } else if (DepthCheck check{limits.nesting}; !tree_.traverse(check)) {
        error_ = {.place = place(check.too_deep.offset_debug()),
                  .message = concat("XML nests deeper than the limit nesting=", limits.nesting),
                  .cause = Cause::over_limit};
    }
}

// pugixml's offsets are into its own UTF-8 copy, which parsing has overwritten.
std::string_view XmlDocument::parsed_text() {
    if (units_.width == 0) return bytes_;
    if (!line_map_.empty()) return line_map_;
    for (const char32_t unit : units_.split(bytes_)) {
        line_map_.append(utf8_length(unit), unit == U'\n' ? '\n' : ' ');
    }
    return line_map_;
}

Place XmlDocument::place(std::ptrdiff_t offset) {
    const std::string_view text = parsed_text();
    const std::size_t target = std::min(static_cast<std::size_t>(offset), text.size());
    const auto [from, to] = std::minmax(counted_to_, target);
    const std::ptrdiff_t lines = count_line_ends(text.substr(from, to - from));
    line_ += target < counted_to_ ? -lines : lines;
    counted_to_ = target;
    return {file_, static_cast<int>(line_)};
}

bool read_short_decimal(pugi::xml_node element, float& value) {
    // The digits and the power of ten are exact as doubles, so their quotient is correctly rounded.
    constexpr int max_digits = 15;
    const char* next = element.value();
    const bool negative = *next == '-';
    if (negative) ++next;
    std::int64_t digits = 0;
    std::int64_t divisor = 1;
    int count = 0;
    const auto take_digits = [&](int weight) {
        for (; *next >= '0' && *next <= '9' && count < max_digits; ++next, ++count) {
            digits = digits * 10 + (*next - '0');
            divisor *= weight;
        }
    };
    take_digits(1);
    if (*next == '.') {
        ++next;
        take_digits(10);
    }
    if (*next != '\0' || count == 0 || exists(element.first_child())) return false;
    const auto whole = static_cast<double>(digits);
    const auto size = static_cast<float>(divisor == 1 ? whole : whole / static_cast<double>(divisor));
    value = negative ? -size : size;
    return true;
}

std::string_view text_of(pugi::xml_node element, std::string& scratch) {
    pugi::xml_node piece = element.first_child();
    if (!exists(piece)) return element.value();
    scratch = element.value();
    for (; exists(piece); piece = piece.next_sibling()) {
        if (piece.type() != pugi::node_element) scratch += piece.value();
    }
    return scratch;
}

}  // namespace kineo::detail
