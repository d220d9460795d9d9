#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "formats/achx/text_writers.hpp"
#include "formats/achx/xml_text.hpp"

namespace kineo::achx {

/// Any record that has an origin.
using AnyItem = std::variant<const Chain*, const Frame*, const Event*, const Rectangle*, const Circle*, const Polygon*>;

/// Formats new elements. The text starts at the `<`; `layout` gives the element's indentation.
class XmlWriter {
public:
    /// Gives the text of an item that already has one.
    std::function<std::optional<std::string>(AnyItem)> original_text{};
    /// Higher code points are written as character references.
    char32_t max_code_point = 0x10FFFF;

    template <Record T>
    [[nodiscard]] std::string element(std::string_view name, const T& record, const Layout& layout) const {
        if constexpr (std::constructible_from<AnyItem, const T*>) {
            if (std::optional<std::string> text = original_text ? original_text(&record) : std::nullopt)
                return *std::move(text);
        }
        return enclose(name, fields(record, layout.deeper()), layout);
    }

    template <Record T>
    [[nodiscard]] std::string element(std::string_view name, const std::vector<T>& list, const Layout& layout) const {
        return enclose(name, items(list, layout.deeper()), layout);
    }

    template <class Value>
    [[nodiscard]] std::string element(std::string_view name, const std::optional<Value>& value,
                                      const Layout& layout) const {
        return value ? element(name, *value, layout) : std::string{};
    }

    template <class Value>
    [[nodiscard]] std::string element(std::string_view name, const Value& value, const Layout& layout) const {
        return concat("<", name, ">", content(value, layout), "</", name, ">");
    }

    /// Each on a new line.
    template <Record T>
    [[nodiscard]] std::string fields(const T& record, const Layout& layout) const {
        std::string text;
        for_each_field<T>([&](const auto& field) {
            if (field.is_omitted(record)) return;
            const auto& value = record.*field.member;
            if constexpr (Unwrapped<std::remove_cvref_t<decltype(value)>>) {
                text += this->items(value, layout);
            } else {
                text += layout.new_line() + this->element(field.xml, value, layout);
            }
            if (!field.then_empty.empty()) text += layout.new_line() + enclose(field.then_empty, {}, layout);
        });
        return text;
    }

    [[nodiscard]] std::string content(const std::string& text, const Layout& layout) const;

    template <class Value>
    [[nodiscard]] std::string content(const Value& value, const Layout& /*layout*/) const {
        return format_value(value);
    }

private:
    template <Record T>
    [[nodiscard]] std::string items(const std::vector<T>& list, const Layout& layout) const {
        std::string text;
        for (const T& item : list) text += layout.new_line() + element(Schema<T>::element, item, layout);
        return text;
    }

    [[nodiscard]] static std::string enclose(std::string_view name, std::string_view children, const Layout& layout);
};

}  // namespace kineo::achx
