#pragma once

#include <string>

#include "formats/achx/fields.hpp"

// The writers take a document that has been checked: its numbers are finite, and the dialect can hold its text.
namespace kineo::achx {

/// With a `source`, which is XML, only what has changed is written anew.
[[nodiscard]] std::string write_xml(const Document& document, const Source::File* source);
/// With a `source`, which is JSON, in its byte-order mark and line ends.
[[nodiscard]] std::string write_json(const Document& document, const Source::File* source);

/// As .NET has it: the fewest digits that read back the same, with an exponent below 1E-04 and from 1E+09.
[[nodiscard]] std::string spelling(float number);
[[nodiscard]] inline std::string spelling(int number) { return std::to_string(number); }
[[nodiscard]] inline std::string spelling(bool flag) { return flag ? "true" : "false"; }

template <Word T>
[[nodiscard]] std::string spelling(T word) {
    return std::string{words(word)[static_cast<std::size_t>(word)]};
}

}  // namespace kineo::achx
