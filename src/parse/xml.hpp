#pragma once

#include <bit>
#include <cstddef>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"

namespace kineo::detail {

/// The code units of one of pugixml's encodings.
struct CodeUnits {
    std::size_t width = 0;  ///< In bytes: 1 for Latin-1, 2 for UTF-16, 4 for UTF-32; 0 for UTF-8.
    bool big_endian = false;

    [[nodiscard]] static CodeUnits of(pugi::xml_encoding encoding);
    /// `width` must not be 0.
    [[nodiscard]] std::u32string split(std::string_view bytes) const;
};

/// A parsed file in UTF-8, UTF-16, UTF-32 or Latin-1. It refers to the bytes that it was made from.
class XmlDocument {
public:
    XmlDocument(std::string_view bytes, std::string_view file, const Limits& limits);

    [[nodiscard]] const std::optional<Diagnostic>& error() const { return error_; }
    /// After an error, as much of it as was read.
    [[nodiscard]] pugi::xml_node root() const { return tree_.document_element(); }

    /// Where a node's `offset_debug()` is. Lines are counted from the last place asked for, so ask in file order.
    [[nodiscard]] Place place(std::ptrdiff_t offset);

private:
    [[nodiscard]] std::string_view parsed_text();

    std::string_view bytes_;
    std::string file_;
    pugi::xml_document tree_;
    CodeUnits units_;
    std::optional<Diagnostic> error_;
    std::string line_map_;  ///< Spaces, with each newline at the offset that it has in the text as UTF-8.
    std::size_t counted_to_ = 0;
    std::ptrdiff_t line_ = 1;
};

/// `!handle.empty()` for a node or an attribute, without the call into a shared library.
template <class Handle>
[[nodiscard]] bool exists(Handle handle) {
    return std::bit_cast<const void*>(handle) != nullptr;
}

/// Reads an element that holds just a short decimal such as `-12.5`, to the same value as `parse_float` and several
/// times faster. False for any other element.
[[nodiscard]] bool read_short_decimal(pugi::xml_node element, float& value);

/// The text in an element of an `XmlDocument`, not checked to be UTF-8. `scratch` holds it if it came in pieces.
[[nodiscard]] std::string_view text_of(pugi::xml_node element, std::string& scratch);

}  // namespace kineo::detail
