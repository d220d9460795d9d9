#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "parse/xml.hpp"

// Edits XML in place, as text. pugixml reports where an element starts but not where it ends, and does not keep the
// original formatting.
namespace kineo::achx {

/// The whitespace around new elements. All empty in a file that is one line.
struct Layout {
    std::string_view line_end = "\r\n";
    std::string indent{};
    std::string_view step = "  ";

    [[nodiscard]] std::string new_line() const { return std::string{line_end} + indent; }
    [[nodiscard]] Layout deeper() const { return {line_end, indent + std::string{step}, step}; }
};

/// Offsets are into the text as UTF-8.
struct ElementSpan {
    std::string_view name{};
    std::size_t begin = 0;
    std::size_t content_begin = 0;
    std::size_t content_end = 0;
    std::size_t end = 0;
    const ElementSpan* parent = nullptr;
    const ElementSpan* previous = nullptr;
    std::vector<const ElementSpan*> children{};

    [[nodiscard]] bool closes_itself() const { return content_begin == end; }
    /// The first of this name, or null.
    [[nodiscard]] const ElementSpan* child(std::string_view wanted) const;
};

/// A file's text, with the position of each element.
class XmlText {
public:
    /// `bytes` have been parsed without error, and the root element's name is at `root_offset`.
    XmlText(std::string_view bytes, std::ptrdiff_t root_offset);
    XmlText(const XmlText&) = delete;
    XmlText& operator=(const XmlText&) = delete;

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string_view text(std::size_t begin, std::size_t end) const {
        return text().substr(begin, end - begin);
    }
    /// The element whose name is at this offset.
    [[nodiscard]] const ElementSpan& at(std::ptrdiff_t offset) const;
    [[nodiscard]] Layout layout_within(const ElementSpan& parent) const;
    /// The line end and indentation before an element; empty unless it is the first thing on its line.
    [[nodiscard]] std::string_view leading_space(const ElementSpan& span) const;
    /// The last code point that the file's declared encoding is sure to hold.
    [[nodiscard]] char32_t max_code_point() const { return max_code_point_; }

    /// The whole file, in its own encoding, with this for its root element.
    [[nodiscard]] std::string with_root(std::string_view root) const;

private:
    void decode();
    void scan(std::size_t at);

    std::string_view bytes_;
    detail::CodeUnits encoding_;
    char32_t max_code_point_ = 0x10FFFF;
    std::string text_;
    std::deque<ElementSpan> spans_;  ///< In file order.
    Layout layout_;
};

/// A set of edits within one element. Comments between elements stay where they are.
class Patch {
public:
    Patch(const XmlText& xml, const ElementSpan& whole) : xml_{xml}, whole_{whole} {}

    void replace(std::size_t begin, std::size_t end, std::string text);
    /// Also removes its line, if nothing else is on it.
    void remove(const ElementSpan& span);
    /// Inserts on a new line after `after`, or as the first child if that is null. Inserts at one place keep call
    /// order.
    void insert(const ElementSpan& parent, const ElementSpan* after, std::string_view element);

    [[nodiscard]] std::string text() &&;

private:
    struct ChildChanges {
        std::size_t removed = 0;
        bool gained = false;
    };

    /// The end of the line, if only blanks and comments lie between.
    [[nodiscard]] std::optional<std::size_t> line_end_from(std::size_t at) const;
    [[nodiscard]] bool holds_only_elements(const ElementSpan& parent) const;
    void fix_tags(const ElementSpan& parent, ChildChanges changes);

    const XmlText& xml_;
    const ElementSpan& whole_;
    std::multimap<std::pair<std::size_t, std::size_t>, std::string> edits_;  ///< By the range that each replaces.
    std::map<const ElementSpan*, ChildChanges> parents_;
};

}  // namespace kineo::achx
