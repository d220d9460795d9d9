#include "formats/achx/xml_text.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "formats/achx/document.hpp"
#include "parse/strings.hpp"

namespace kineo::achx {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

std::size_t past(std::string_view text, std::string_view mark, std::size_t from) {
    return std::min(text.find(mark, from), text.size() - mark.size()) + mark.size();
}

/// An attribute's value may hold a `>`.
std::size_t past_tag(std::string_view text, std::size_t at) {
    while ((at = text.find_first_of("\"'>", at)) != not_found) {
        if (text[at] == '>') return at + 1;
        at = past(text, text.substr(at, 1), at + 1);
    }
    return text.size();
}

std::string_view line_end_of(std::string_view leading_space) {
    return leading_space.substr(0, leading_space.find_first_of(" \t"));
}
std::string_view indent_of(std::string_view leading_space) {
    return leading_space.substr(line_end_of(leading_space).size());
}

bool is_high_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
bool is_low_surrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }

}  // namespace

const ElementSpan* ElementSpan::child(std::string_view wanted) const {
    const auto found = std::ranges::find(children, wanted, &ElementSpan::name);
    return found == children.end() ? nullptr : *found;
}

XmlText::XmlText(std::string_view bytes, std::ptrdiff_t root_offset) : bytes_{bytes} {
    decode();
    scan(static_cast<std::size_t>(root_offset) - 1);

    const ElementSpan& root = spans_.front();
    if (const std::size_t at = text_.find('\n'); at != not_found && (at == 0 || text_[at - 1] != '\r'))
        layout_.line_end = "\n";
    const auto on_own_line =
        std::ranges::find_if(root.children, [&](const ElementSpan* span) { return !leading_space(*span).empty(); });
    if (on_own_line != root.children.end()) {
        const std::string_view indent = indent_of(leading_space(**on_own_line));
        layout_.step = indent.substr(std::min(indent.size(), indent_of(leading_space(root)).size()));
    } else if (!root.children.empty()) {
        layout_ = {"", "", ""};
    }
}

// Origins are offsets into pugixml's UTF-8 copy, so this must produce the same text, and drops unpaired surrogates too.
void XmlText::decode() {
    constexpr std::size_t header_bytes = 1024;
    pugi::xml_document start;
    const auto head = bytes_.substr(0, header_bytes);
    encoding_ = detail::CodeUnits::of(start.load_buffer(head.data(), head.size(), pugi::parse_declaration).encoding);
    const std::size_t width = encoding_.width;
    if (width == 1) max_code_point_ = 0xFF;
    if (width == 0) {
        const std::string declared = detail::fold_case(start.first_child().attribute("encoding").as_string("utf-8"));
        if (!declared.starts_with("utf")) max_code_point_ = 0x7F;
        text_ = bytes_;
        return;
    }

    char32_t before = 0;
    for (const char32_t unit : encoding_.split(bytes_)) {
        if (width != 2 || !(is_high_surrogate(unit) || is_low_surrogate(unit))) {
            utf8::unchecked::append(unit, std::back_inserter(text_));
        } else if (is_high_surrogate(before) && is_low_surrogate(unit)) {
            utf8::unchecked::append(0x10000 + ((before & 0x3FF) << 10) + (unit & 0x3FF), std::back_inserter(text_));
        }
        before = unit;
    }
}

void XmlText::scan(std::size_t at) {
    const std::string_view all = text_;
    std::vector<ElementSpan*> open;
    do {
        const std::string_view rest = all.substr(at);
        if (rest.starts_with("<!--")) {
            at = past(all, "-->", at + 4);
        } else if (rest.starts_with("<![CDATA[")) {
            at = past(all, "]]>", at);
        } else if (rest.starts_with("<?")) {
            at = past(all, "?>", at);
        } else if (rest.starts_with("</")) {
            open.back()->content_end = at;
            open.back()->end = at = past_tag(all, at);
            open.pop_back();
        } else {
            const std::size_t end = past_tag(all, at);
            ElementSpan& span = spans_.emplace_back(
                ElementSpan{rest.substr(1, rest.find_first_of(" \t\r\n/>") - 1), at, end, end, end});
            if (!open.empty()) {
                span.parent = open.back();
                if (!open.back()->children.empty()) span.previous = open.back()->children.back();
                open.back()->children.push_back(&span);
            }
            if (all[end - 2] != '/') open.push_back(&span);
            at = end;
        }
        at = all.find('<', at);
    } while (!open.empty() && at != not_found);
}

const ElementSpan& XmlText::at(std::ptrdiff_t offset) const {
    return *std::ranges::lower_bound(spans_, static_cast<std::size_t>(offset) - 1, {}, &ElementSpan::begin);
}

std::string_view XmlText::leading_space(const ElementSpan& span) const {
    const std::size_t last = text(0, span.begin).find_last_not_of(" \t");
    if (last == not_found || (text_[last] != '\n' && text_[last] != '\r')) return {};
    return text(text(0, last + 1).ends_with("\r\n") ? last - 1 : last, span.begin);
}

Layout XmlText::layout_within(const ElementSpan& parent) const {
    for (const ElementSpan* child : parent.children) {
        const std::string_view blanks = leading_space(*child);
        if (!blanks.empty()) return {line_end_of(blanks), std::string{indent_of(blanks)}, layout_.step};
    }
    if (!parent.children.empty()) return {"", "", ""};
    if (parent.parent == nullptr) return layout_.deeper();
    return layout_within(*parent.parent).deeper();
}

std::string XmlText::with_root(std::string_view root) const {
    const ElementSpan& old = spans_.front();
    if (root == text(old.begin, old.end)) return std::string{bytes_};
    std::string whole = concat(text(0, old.begin), root, text().substr(old.end));
    if (encoding_.width == 0) return whole;

    std::string bytes;
    const auto put = [&](char32_t unit) {
        for (std::size_t i = 0; i < encoding_.width; ++i) {
            bytes += static_cast<char>(unit >> (8 * (encoding_.big_endian ? encoding_.width - 1 - i : i)));
        }
    };
    whole = detail::repair_utf8(whole);
    if (encoding_.width == 2) {
        std::ranges::for_each(utf8::utf8to16(whole), put);
    } else {
        std::ranges::for_each(utf8::utf8to32(whole), put);
    }
    return bytes;
}

void Patch::replace(std::size_t begin, std::size_t end, std::string text) {
    edits_.emplace(std::pair{begin, end}, std::move(text));
}

void Patch::remove(const ElementSpan& span) {
    const std::optional<std::size_t> line_end = line_end_from(span.end);
    if (line_end && detail::trim(xml_.text(span.end, *line_end)).empty()) {
        replace(span.begin - xml_.leading_space(span).size(), *line_end, {});
    } else {
        replace(span.begin, span.end, {});
    }
    ++parents_[span.parent].removed;
}

void Patch::insert(const ElementSpan& parent, const ElementSpan* after, std::string_view element) {
    const Layout layout = xml_.layout_within(parent);
    std::size_t at = after != nullptr ? after->end : parent.content_begin;
    if (parent.closes_itself()) {
        --at;  // Within the tag, so as to come before anything that is put after it.
    } else {
        at = line_end_from(at).value_or(at);
    }
    replace(at, at, concat(layout.new_line(), element));
    parents_[&parent].gained = true;
}

std::optional<std::size_t> Patch::line_end_from(std::size_t at) const {
    const std::string_view text = xml_.text();
    while ((at = text.find_first_not_of(" \t", at)) != not_found) {
        if (text[at] == '\r' || text[at] == '\n') return at;
        if (!text.substr(at).starts_with("<!--")) break;
        at = past(text, "-->", at + 4);
    }
    return std::nullopt;
}

bool Patch::holds_only_elements(const ElementSpan& parent) const {
    std::size_t at = parent.content_begin;
    for (const ElementSpan* child : parent.children) {
        if (!detail::trim(xml_.text(at, child->begin)).empty()) return false;
        at = child->end;
    }
    return detail::trim(xml_.text(at, parent.content_end)).empty();
}

// Expands `<Name />` when it gains its first child, and collapses an element to that when it loses its last.
void Patch::fix_tags(const ElementSpan& parent, ChildChanges changes) {
    if (!changes.gained) {
        if (changes.removed == parent.children.size() && holds_only_elements(parent)) {
            replace(parent.content_begin - 1, parent.end, " />");
        }
        return;
    }
    if (!parent.children.empty()) return;
    Layout layout = xml_.layout_within(parent);
    layout.indent.resize(layout.indent.size() - layout.step.size());
    if (parent.closes_itself()) {
        const std::size_t last = xml_.text(0, parent.end - 2).find_last_not_of(" \t\r\n");
        replace(last + 1, parent.end - 1, ">");
        replace(parent.end - 1, parent.end, concat(layout.new_line(), "</", parent.name, ">"));
    } else if (xml_.text(parent.content_begin, parent.content_end).find_first_of("\r\n") == not_found) {
        replace(parent.content_end, parent.content_end, layout.new_line());
    }
}

std::string Patch::text() && {
    for (const auto& [parent, changes] : parents_) fix_tags(*parent, changes);

    std::string text;
    std::size_t at = whole_.begin;
    for (const auto& [range, replacement] : edits_) {
        if (range.first < at) continue;  // A child of an element that has been emptied.
        text.append(xml_.text(at, range.first)).append(replacement);
        at = range.second;
    }
    return text.append(xml_.text(at, whole_.end));
}

}  // namespace kineo::achx
