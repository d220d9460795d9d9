#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "formats/achx/xml_writer.hpp"

// Compares a document with the one that was read, field by field, and turns each difference into a change of the text.
namespace kineo::achx {
namespace {

using ElementSpans = std::vector<const ElementSpan*>;

/// For each item of the edited list, its index in the original list.
using Matches = std::vector<std::size_t>;
constexpr std::size_t unmatched = std::numeric_limits<std::size_t>::max();

/// Points have no `Origin`, so they are matched by value: unchanged ends first, then equal points, then the rest in
/// order.
Matches match_points(const std::vector<Vertex>& old_value, const std::vector<Vertex>& new_value) {
    Matches matches(new_value.size(), unmatched);
    std::size_t first = 0;
    std::size_t old_end = old_value.size();
    std::size_t new_end = new_value.size();
    for (; first < std::min(old_end, new_end) && old_value[first] == new_value[first]; ++first) matches[first] = first;
    while (first < std::min(old_end, new_end) && old_value[old_end - 1] == new_value[new_end - 1])
        matches[--new_end] = --old_end;

    std::multimap<std::pair<float, float>, std::size_t> by_value;
    std::set<std::size_t> left;
    for (std::size_t i = first; i < old_end; ++i) {
        by_value.emplace(std::pair{old_value[i].x, old_value[i].y}, i);
        left.insert(i);
    }
    for (std::size_t i = first; i < new_end; ++i) {
        const auto [equal, end] = by_value.equal_range({new_value[i].x, new_value[i].y});
        if (equal == end) continue;
        left.erase(matches[i] = equal->second);
        by_value.erase(equal);
    }
    for (std::size_t i = first; i < new_end && !left.empty(); ++i) {
        if (matches[i] == unmatched) matches[i] = left.extract(left.begin()).value();
    }
    return matches;
}

/// Marks the items that need not move: the longest increasing subsequence of their original indices.
std::vector<bool> items_in_order(const Matches& matches) {
    std::vector<std::size_t> ends;  // For each length, the last item of the best subsequence so far.
    std::vector<std::size_t> before(matches.size(), unmatched);
    for (std::size_t i = 0; i < matches.size(); ++i) {
        if (matches[i] == unmatched) continue;
        const auto end =
            std::ranges::lower_bound(ends, matches[i], {}, [&](std::size_t item) { return matches[item]; });
        if (end != ends.begin()) before[i] = end[-1];
        if (end == ends.end()) {
            ends.push_back(i);
        } else if (matches[*end] != matches[i]) {
            *end = i;
        }
    }
    std::vector<bool> stays(matches.size());
    for (std::size_t i = ends.empty() ? unmatched : ends.back(); i != unmatched; i = before[i]) stays[i] = true;
    return stays;
}

/// Where a new element goes: in `parent`, next to `after` or else first.
struct InsertPoint {
    const ElementSpan* parent;
    const ElementSpan* after;
};

/// One field of one record's element.
struct FieldSite {
    Patch& patch;
    std::string_view name;
    InsertPoint insert_at;  ///< Used if the file does not have the field.
    bool is_omitted;
};

class XmlPatcher {
public:
    explicit XmlPatcher(const Source::File& source) : source_{source}, xml_{source.bytes, source.root} {
        index(source.document);
        writer_.max_code_point = xml_.max_code_point();
        writer_.original_text = [this](AnyItem item) {
            return std::visit([this](auto* new_value) { return this->original_text(*new_value); }, item);
        };
    }

    std::string run(const Document& document) {
        return xml_.with_root(edited(xml_.at(source_.root), source_.document, document));
    }

private:
    template <class Value>
    void index(const Value& value) {
        if constexpr (Record<Value>) {
            if constexpr (HasOrigin<Value>) originals_.emplace(value.origin.node, &value);
            for_each_field<Value>([&](const auto& field) { this->index(value.*field.member); });
        } else if constexpr (std::same_as<Value, std::optional<Shapes>>) {
            if (value) index(*value);
        }
    }

    template <Record T>
    void index(const std::vector<T>& items) {
        for (const T& item : items) index(item);
    }

    /// The item's original text with its edits applied, if it was read from this file.
    template <Record T>
    std::optional<std::string> original_text(const T& new_value) {
        const auto found = originals_.find(new_value.origin.node);
        if (new_value.origin.file != source_.digest || found == originals_.end()) return std::nullopt;
        const T* const* old_value = std::get_if<const T*>(&found->second);
        if (old_value == nullptr) return std::nullopt;
        return edited(xml_.at(new_value.origin.node), **old_value, new_value);
    }

    template <Record T>
    std::string edited(const ElementSpan& span, const T& old_value, const T& new_value) {
        Patch patch{xml_, span};
        patch_record(patch, span, old_value, new_value);
        return std::move(patch).text();
    }

    template <Record T>
    void patch_record(Patch& patch, const ElementSpan& span, const T& old_value, const T& new_value) {
        InsertPoint insert_at{&span, nullptr};
        for_each_field<T>([&](const auto& field) {
            this->patch_field(FieldSite{patch, field.xml, insert_at, field.is_omitted(new_value)},
                              old_value.*field.member, new_value.*field.member);
            move_past(insert_at, field.xml);
        });
    }

    static void move_past(InsertPoint& insert_at, std::string_view name) {
        for (const ElementSpan* child : insert_at.parent->children) {
            if (child->name == name && (insert_at.after == nullptr || child->begin > insert_at.after->begin))
                insert_at.after = child;
        }
    }

    template <class Value>
    void patch_field(const FieldSite& site, const Value& old_value, const Value& new_value) {
        if (old_value == new_value) return;
        if (site.is_omitted) return remove(site);
        const ElementSpan* span = open_element(site);
        if (span == nullptr || span->closes_itself()) return write(site, new_value);
        site.patch.replace(span->content_begin, span->content_end,
                           content(new_value, xml_.layout_within(*span->parent)));
    }

    void patch_field(const FieldSite& site, const std::optional<Shapes>& old_value,
                     const std::optional<Shapes>& new_value) {
        if (old_value && new_value)
            return patch_record(site.patch, *site.insert_at.parent->child(site.name), *old_value, *new_value);
        if (old_value) remove(site);
        if (new_value) write(site, *new_value);
    }

    template <Record T>
    void patch_field(const FieldSite& site, const std::vector<T>& old_value, const std::vector<T>& new_value) {
        if (old_value.empty() && new_value.empty()) return;
        if (site.is_omitted) return remove(site);
        const ElementSpan* wrapper = open_element(site);
        if (wrapper == nullptr && std::derived_from<T, ShapeBase>) wrapper = site.insert_at.parent->child(mixed_shapes);

        InsertPoint insert_at = site.insert_at;
        if constexpr (!Unwrapped<std::vector<T>>) {
            if (old_value.empty() && wrapper == nullptr) return write(site, new_value);
            if (wrapper != nullptr)
                insert_at = {wrapper, wrapper->children.empty() ? nullptr : wrapper->children.back()};
        }
        patch_items(site.patch, insert_at, spans_of(old_value, *site.insert_at.parent, site.name), old_value,
                    new_value);
    }

    template <Record T>
    void patch_items(Patch& patch, InsertPoint insert_at, const ElementSpans& spans, const std::vector<T>& old_value,
                     const std::vector<T>& new_value) {
        const Matches matches = match(old_value, new_value);
        const std::vector<bool> stays = items_in_order(matches);
        // New points use the element name that the list already has, since no engine reads both names.
        const std::string_view name = spans.empty() ? Schema<T>::element : spans[0]->name;
        if (!spans.empty()) insert_at = {spans[0]->parent, spans[0]->previous};

        ElementSpans gone = spans;
        for (std::size_t i = 0; i < new_value.size(); ++i) {
            const std::size_t old = matches[i];
            if (stays[i]) {
                patch_record(patch, *spans[old], old_value[old], new_value[i]);
                insert_at = {spans[old]->parent, std::exchange(gone[old], nullptr)};
            } else {
                patch.insert(*insert_at.parent, insert_at.after,
                             old != unmatched
                                 ? edited(*spans[old], old_value[old], new_value[i])
                                 : writer_.element(name, new_value[i], xml_.layout_within(*insert_at.parent)));
            }
        }
        for (const ElementSpan* span : gone) {
            if (span != nullptr) patch.remove(*span);
        }
    }

    template <Record T>
    [[nodiscard]] ElementSpans spans_of(const std::vector<T>& old_value, const ElementSpan& owner,
                                        std::string_view wrapper) const {
        ElementSpans spans;
        if constexpr (HasOrigin<T>) {
            for (const T& item : old_value) spans.push_back(&xml_.at(item.origin.node));
        } else if (!old_value.empty()) {
            spans = owner.child(wrapper)->children;
            std::erase_if(spans, [](const ElementSpan* span) { return !is_element_of<T>(span->name); });
        }
        return spans;
    }

    template <Record T>
    [[nodiscard]] Matches match(const std::vector<T>& old_value, const std::vector<T>& new_value) const {
        if constexpr (HasOrigin<T>) {
            Matches matches;
            for (const T& item : new_value) {
                const auto old = std::ranges::lower_bound(old_value, item.origin.node, {},
                                                          [](const T& it) { return it.origin.node; });
                const bool found = item.origin.file == source_.digest && old != old_value.end() &&
                                   old->origin.node == item.origin.node;
                matches.push_back(found ? static_cast<std::size_t>(old - old_value.begin()) : unmatched);
            }
            return matches;
        } else {
            return match_points(old_value, new_value);
        }
    }

    /// The field's element; null if there is none, or if it has a `nil` attribute.
    [[nodiscard]] const ElementSpan* open_element(const FieldSite& site) const {
        const ElementSpan* span = site.insert_at.parent->child(site.name);
        if (span == nullptr) return nullptr;
        return xml_.text(span->begin, span->content_begin).find(":nil") == std::string_view::npos ? span : nullptr;
    }

    /// Also removes duplicates, which would otherwise take effect.
    static void remove(const FieldSite& site) {
        for (const ElementSpan* child : site.insert_at.parent->children) {
            if (child->name == site.name) site.patch.remove(*child);
        }
    }

    template <class Value>
    void write(const FieldSite& site, const Value& value) {
        const ElementSpan& parent = *site.insert_at.parent;
        std::string text = writer_.element(site.name, value, xml_.layout_within(parent));
        if (const ElementSpan* span = parent.child(site.name))
            return site.patch.replace(span->begin, span->end, std::move(text));
        site.patch.insert(parent, site.insert_at.after, text);
    }

    template <class Value>
    [[nodiscard]] std::string content(const Value& value, const Layout& layout) const {
        return writer_.content(value, layout);
    }

    template <class Value>
    [[nodiscard]] std::string content(const std::optional<Value>& value, const Layout& layout) const {
        return value ? content(*value, layout) : std::string{};
    }

    const Source::File& source_;
    XmlText xml_;
    XmlWriter writer_;
    std::map<std::ptrdiff_t, AnyItem> originals_;
};

}  // namespace

std::string write_xml(const Document& document, const Source::File* source) {
    if (source != nullptr) return XmlPatcher{*source}.run(document);
    const Layout layout;
    const std::string_view root = Schema<Document>::element;
    return concat(R"(<?xml version="1.0" encoding="utf-8"?>)", layout.line_end, "<", root,
                  R"( xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance")",
                  R"( xmlns:xsd="http://www.w3.org/2001/XMLSchema">)", XmlWriter{}.fields(document, layout.deeper()),
                  layout.line_end, "</", root, ">");
}

}  // namespace kineo::achx
