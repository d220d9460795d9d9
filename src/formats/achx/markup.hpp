#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// XML as text, to be changed in places. pugixml tells where an element starts but not where it ends, and forgets how
// anything was spelt.
namespace kineo::achx {

/// The blanks around new elements. In a file that is all one line, each is empty.
struct Layout {
    std::string_view line_end = "\r\n";
    std::string indent{};
    std::string_view step = "  ";

    [[nodiscard]] std::string new_line() const { return std::string{line_end} + indent; }
    [[nodiscard]] Layout deeper() const { return {line_end, indent + std::string{step}, step}; }
};

/// Offsets are into the text as UTF-8.
struct Span {
    std::string_view name{};
    std::size_t begin = 0;
    std::size_t content_begin = 0;
    std::size_t content_end = 0;
    std::size_t end = 0;
    const Span* parent = nullptr;
    const Span* previous = nullptr;
    std::vector<const Span*> children{};

    [[nodiscard]] bool closes_itself() const { return content_begin == end; }
    /// The first of this name, or null.
    [[nodiscard]] const Span* child(std::string_view wanted) const;
};

/// Where each element of a file stands.
class Markup {
public:
    /// `bytes` have been parsed without error, and the root element's name is at `root_offset`.
    Markup(std::string_view bytes, std::ptrdiff_t root_offset);
    Markup(const Markup&) = delete;
    Markup& operator=(const Markup&) = delete;

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string_view text(std::size_t begin, std::size_t end) const {
        return text().substr(begin, end - begin);
    }
    /// The element whose name is at this offset.
    [[nodiscard]] const Span& at(std::ptrdiff_t offset) const;
    [[nodiscard]] Layout layout_within(const Span& parent) const;
    /// The line end and indentation before an element; empty unless it is the first thing on its line.
    [[nodiscard]] std::string_view lead(const Span& span) const;
    /// The last code point that the file's declared encoding is sure to hold.
    [[nodiscard]] char32_t last_letter() const { return last_letter_; }

    /// The whole file, in its own encoding, with this for its root element.
    [[nodiscard]] std::string with_root(std::string_view root) const;

private:
    struct Encoding {
        std::size_t width = 0;  ///< Bytes in a code unit: Latin-1, UTF-16 or UTF-32. 0 for UTF-8.
        bool big_endian = false;
    };

    void decode();
    void scan(std::size_t at);

    std::string_view bytes_;
    Encoding encoding_;
    char32_t last_letter_ = 0x10FFFF;
    std::string text_;
    std::deque<Span> spans_;  ///< In file order.
    Layout layout_;
};

/// Changes within one element. Comments between elements stay where they are.
class Patch {
public:
    Patch(const Markup& markup, const Span& whole) : markup_{markup}, whole_{whole} {}

    void replace(std::size_t begin, std::size_t end, std::string text);
    /// With its line, if it has that to itself.
    void remove(const Span& span);
    /// On a line of its own: next to `after`, or first if that is null. Those at one place keep the order of the calls.
    void insert(const Span& parent, const Span* after, std::string_view element);

    [[nodiscard]] std::string text() &&;

private:
    struct Turnover {
        std::size_t removed = 0;
        bool gained = false;
    };

    /// The end of the line, if only blanks and comments lie between.
    [[nodiscard]] std::optional<std::size_t> line_end_from(std::size_t at) const;
    [[nodiscard]] bool holds_only_elements(const Span& parent) const;
    void mend_tags(const Span& parent, Turnover turnover);

    const Markup& markup_;
    const Span& whole_;
    std::multimap<std::pair<std::size_t, std::size_t>, std::string> edits_;  ///< By the range that each replaces.
    std::map<const Span*, Turnover> parents_;
};

}  // namespace kineo::achx
