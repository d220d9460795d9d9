#pragma once

#include <string>

#include "formats/achx/fields.hpp"

// The writers take a document that has been checked: its numbers are finite, and the dialect can hold its text.
namespace kineo::achx {

/// If `source` is given, it must be XML, and only the changed parts are rewritten.
[[nodiscard]] std::string write_xml(const Document& document, const Source::File* source);
/// If `source` is given, it must be JSON, and its byte-order mark and line ends are kept.
[[nodiscard]] std::string write_json(const Document& document, const Source::File* source);

/// Formats as .NET does: the fewest digits that read back the same, with an exponent below 1E-04 and from 1E+09.
[[nodiscard]] std::string format_value(float number);
[[nodiscard]] inline std::string format_value(int number) { return std::to_string(number); }
[[nodiscard]] inline std::string format_value(bool flag) { return flag ? "true" : "false"; }

template <NamedEnum T>
[[nodiscard]] std::string format_value(T word) {
    return std::string{enum_names(word)[static_cast<std::size_t>(word)]};
}

}  // namespace kineo::achx
