#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "formats/achx/xml_writer.hpp"

// Compares a document with the one that was read, field by field, and turns each difference into a change of the text.
namespace kineo::achx {
namespace {

using Spans = std::vector<const Span*>;

/// For each item of a list, its place in the list as it was read.
using Matches = std::vector<std::size_t>;
constexpr std::size_t unmatched = std::numeric_limits<std::size_t>::max();

/// Points have no origin. Those at either end that are unchanged match first, then equal ones, then the rest in order.
Matches match_points(const std::vector<Vertex>& was, const std::vector<Vertex>& now) {
    Matches matches(now.size(), unmatched);
    std::size_t first = 0;
    std::size_t was_end = was.size();
    std::size_t now_end = now.size();
    for (; first < std::min(was_end, now_end) && was[first] == now[first]; ++first) matches[first] = first;
    while (first < std::min(was_end, now_end) && was[was_end - 1] == now[now_end - 1]) matches[--now_end] = --was_end;

    std::multimap<std::pair<float, float>, std::size_t> by_value;
    std::set<std::size_t> left;
    for (std::size_t i = first; i < was_end; ++i) {
        by_value.emplace(std::pair{was[i].x, was[i].y}, i);
        left.insert(i);
    }
    for (std::size_t i = first; i < now_end; ++i) {
        const auto [equal, end] = by_value.equal_range({now[i].x, now[i].y});
        if (equal == end) continue;
        left.erase(matches[i] = equal->second);
        by_value.erase(equal);
    }
    for (std::size_t i = first; i < now_end && !left.empty(); ++i) {
        if (matches[i] == unmatched) matches[i] = left.extract(left.begin()).value();
    }
    return matches;
}

/// Which items need not move: the longest run, gaps allowed, whose old places rise.
std::vector<bool> staying(const Matches& matches) {
    std::vector<std::size_t> ends;  // For each length, the last item of the best run so far.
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
struct Gap {
    const Span* parent;
    const Span* after;
};

/// One field of one record's element.
struct Site {
    Patch& patch;
    std::string_view name;
    Gap gap;  ///< For when the file does not have the field.
    bool is_omitted;
};

class Splicer {
public:
    explicit Splicer(const Source::File& source) : source_{source}, markup_{source.bytes, source.root} {
        index(source.document);
        writer_.last_letter = markup_.last_letter();
        writer_.recall = [this](AnyItem item) {
            return std::visit([this](auto* now) { return this->recall(*now); }, item);
        };
    }

    std::string run(const Document& document) {
        return markup_.with_root(edited(markup_.at(source_.root), source_.document, document));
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

    /// The text that an item brings along from wherever in this file it was read.
    template <Record T>
    std::optional<std::string> recall(const T& now) {
        const auto found = originals_.find(now.origin.node);
        if (now.origin.file != source_.digest || found == originals_.end()) return std::nullopt;
        const T* const* was = std::get_if<const T*>(&found->second);
        if (was == nullptr) return std::nullopt;
        return edited(markup_.at(now.origin.node), **was, now);
    }

    template <Record T>
    std::string edited(const Span& span, const T& was, const T& now) {
        Patch patch{markup_, span};
        splice_record(patch, span, was, now);
        return std::move(patch).text();
    }

    template <Record T>
    void splice_record(Patch& patch, const Span& span, const T& was, const T& now) {
        Gap gap{&span, nullptr};
        for_each_field<T>([&](const auto& field) {
            this->splice(Site{patch, field.xml, gap, field.is_omitted(now)}, was.*field.member, now.*field.member);
            move_past(gap, field.xml);
        });
    }

    static void move_past(Gap& gap, std::string_view name) {
        for (const Span* child : gap.parent->children) {
            if (child->name == name && (gap.after == nullptr || child->begin > gap.after->begin)) gap.after = child;
        }
    }

    template <class Value>
    void splice(const Site& site, const Value& was, const Value& now) {
        if (was == now) return;
        if (site.is_omitted) return remove(site);
        const Span* span = open_element(site);
        if (span == nullptr || span->closes_itself()) return write(site, now);
        site.patch.replace(span->content_begin, span->content_end, content(now, markup_.layout_within(*span->parent)));
    }

    void splice(const Site& site, const std::optional<Shapes>& was, const std::optional<Shapes>& now) {
        if (was && now) return splice_record(site.patch, *site.gap.parent->child(site.name), *was, *now);
        if (was) remove(site);
        if (now) write(site, *now);
    }

    template <Record T>
    void splice(const Site& site, const std::vector<T>& was, const std::vector<T>& now) {
        if (was.empty() && now.empty()) return;
        if (site.is_omitted) return remove(site);
        const Span* wrapper = open_element(site);
        if (wrapper == nullptr && std::derived_from<T, ShapeBase>) wrapper = site.gap.parent->child(mixed_shapes);

        Gap gap = site.gap;
        if constexpr (!Unwrapped<std::vector<T>>) {
            if (was.empty() && wrapper == nullptr) return write(site, now);
            if (wrapper != nullptr) gap = {wrapper, wrapper->children.empty() ? nullptr : wrapper->children.back()};
        }
        splice_items(site.patch, gap, spans_of(was, *site.gap.parent, site.name), was, now);
    }

    template <Record T>
    void splice_items(Patch& patch, Gap gap, const Spans& spans, const std::vector<T>& was, const std::vector<T>& now) {
        const Matches matches = match(was, now);
        const std::vector<bool> stays = staying(matches);
        // A list that has the other name for its points goes on with it, since no engine reads both.
        const std::string_view name = spans.empty() ? Schema<T>::element : spans[0]->name;
        if (!spans.empty()) gap = {spans[0]->parent, spans[0]->previous};

        Spans gone = spans;
        for (std::size_t i = 0; i < now.size(); ++i) {
            const std::size_t old = matches[i];
            if (stays[i]) {
                splice_record(patch, *spans[old], was[old], now[i]);
                gap = {spans[old]->parent, std::exchange(gone[old], nullptr)};
            } else {
                patch.insert(*gap.parent, gap.after,
                             old != unmatched ? edited(*spans[old], was[old], now[i])
                                              : writer_.element(name, now[i], markup_.layout_within(*gap.parent)));
            }
        }
        for (const Span* span : gone) {
            if (span != nullptr) patch.remove(*span);
        }
    }

    template <Record T>
    [[nodiscard]] Spans spans_of(const std::vector<T>& was, const Span& owner, std::string_view wrapper) const {
        Spans spans;
        if constexpr (HasOrigin<T>) {
            for (const T& item : was) spans.push_back(&markup_.at(item.origin.node));
        } else if (!was.empty()) {
            spans = owner.child(wrapper)->children;
            std::erase_if(spans, [](const Span* span) { return !is_element_of<T>(span->name); });
        }
        return spans;
    }

    template <Record T>
    [[nodiscard]] Matches match(const std::vector<T>& was, const std::vector<T>& now) const {
        if constexpr (HasOrigin<T>) {
            Matches matches;
            for (const T& item : now) {
                const auto old =
                    std::ranges::lower_bound(was, item.origin.node, {}, [](const T& it) { return it.origin.node; });
                const bool found =
                    item.origin.file == source_.digest && old != was.end() && old->origin.node == item.origin.node;
                matches.push_back(found ? static_cast<std::size_t>(old - was.begin()) : unmatched);
            }
            return matches;
        } else {
            return match_points(was, now);
        }
    }

    /// The field's element, unless there is none or it may be marked as having no value.
    [[nodiscard]] const Span* open_element(const Site& site) const {
        const Span* span = site.gap.parent->child(site.name);
        if (span == nullptr) return nullptr;
        return markup_.text(span->begin, span->content_begin).find(":nil") == std::string_view::npos ? span : nullptr;
    }

    /// Repeats too, or the second would take the place of the first.
    static void remove(const Site& site) {
        for (const Span* child : site.gap.parent->children) {
            if (child->name == site.name) site.patch.remove(*child);
        }
    }

    template <class Value>
    void write(const Site& site, const Value& value) {
        const Span& parent = *site.gap.parent;
        std::string text = writer_.element(site.name, value, markup_.layout_within(parent));
        if (const Span* span = parent.child(site.name))
            return site.patch.replace(span->begin, span->end, std::move(text));
        site.patch.insert(parent, site.gap.after, text);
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
    Markup markup_;
    XmlWriter writer_;
    std::map<std::ptrdiff_t, AnyItem> originals_;
};

}  // namespace

std::string write_xml(const Document& document, const Source::File* source) {
    if (source != nullptr) return Splicer{*source}.run(document);
    const Layout layout;
    const std::string_view root = Schema<Document>::element;
    return detail::concat(R"(<?xml version="1.0" encoding="utf-8"?>)", layout.line_end, "<", root,
                          R"( xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance")",
                          R"( xmlns:xsd="http://www.w3.org/2001/XMLSchema">)",
                          XmlWriter{}.fields(document, layout.deeper()), layout.line_end, "</", root, ">");
}

}  // namespace kineo::achx
