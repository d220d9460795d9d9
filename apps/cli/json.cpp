#include "json.hpp"

#include <fmt/format.h>

#include <charconv>

namespace kineo::cli {

double number(float value) {
    const std::string digits = fmt::to_string(value + 0.0F);  // Adding 0 turns -0 into 0.
    double wide = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), wide);
    return wide;
}

Json numbers(std::span<const float> values) { return list_of(values, number); }

void JsonPrinter::members(const Json& object) {
    for (const auto& [key, value] : object.items()) {
        name(key);
        std::string indented;
        for (const char letter : value.dump(2, ' ', false, Json::error_handler_t::replace)) {
            indented += letter;
            if (letter == '\n') indented += indent_;
        }
        fmt::print("{}", indented);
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
