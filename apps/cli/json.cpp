#include "json.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "kineo/model/diagnostics.hpp"

namespace kineo::cli {

double number(float value) {
    const std::string digits = fmt::to_string(value + 0.0F);  // Adding 0 turns -0 into 0.
    return std::strtod(digits.c_str(), nullptr);              // The command keeps the C locale.
}

Json numbers(std::span<const float> values) { return list_of(values, number); }

void JsonPrinter::members(const Json& object) {
    for (const auto& [key, value] : object.items()) {
        name(key);
        const std::string text = value.dump(2, ' ', false, Json::error_handler_t::replace);
        for (std::size_t start = 0; start <= text.size();) {
            const std::string_view line = std::string_view{text}.substr(start, text.find('\n', start) - start);
            // The library leaves DEL as it is, and escapes the other controls that `printable` would spell with `\x`.
            std::string safe;
            for (const char letter : line) safe += letter == '\x7F' ? "\\u007f" : std::string_view{&letter, 1};
            fmt::print("{}{}{}", start == 0 ? "" : "\n", start == 0 ? "" : indent_, printable(safe));
            start += line.size() + 1;
        }
    }
}

void JsonPrinter::open(char bracket) {
    fmt::print("{}", bracket);
    indent_ += "  ";
    is_empty_ = true;
}

void JsonPrinter::close(char bracket) {
    indent_.resize(indent_.size() - 2);
    if (!is_empty_) fmt::print("\n{}", indent_);
    fmt::print("{}{}", bracket, indent_.empty() ? "\n" : "");
    is_empty_ = false;
}

void JsonPrinter::name(std::string_view key) {
    new_line();
    fmt::print("\"{}\": ", key);
}

void JsonPrinter::new_line() {
    fmt::print("{}\n{}", is_empty_ ? "" : ",", indent_);
    is_empty_ = false;
}

void print(const Json& object) {
    JsonPrinter out;
    out.object([&] { out.members(object); });
}

}  // namespace kineo::cli
