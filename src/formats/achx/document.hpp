#pragma once

#include <cstddef>
#include <set>
#include <string>

#include "kineo/formats/achx_document.hpp"
#include "model/text.hpp"

namespace kineo::achx {

using detail::concat;
using detail::quote;

/// What an editable document keeps of its file. `kineo::load` does not create one.
struct Source::File {
    Dialect dialect = Dialect::xml;
    std::string bytes{};
    std::size_t digest = 0;           ///< A hash of `bytes`; the `file` of each `Origin`.
    std::set<std::string> skipped{};  ///< The non-empty elements or keys that no field reads.
    Document document{};              ///< As it was read.
    std::ptrdiff_t root = 0;          ///< The offset of the root element, in XML.
};

template <class T>
concept HasOrigin = requires(T record) { record.origin; };

/// `node` is an offset in XML, and a value's number in JSON.
template <class T>
void set_origin(T& record, const Source::File* file, std::ptrdiff_t node) {
    if constexpr (HasOrigin<T>) record.origin = {file != nullptr ? file->digest : 0, node};
}

}  // namespace kineo::achx
