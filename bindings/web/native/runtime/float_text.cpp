// In place of src/model/float_text.cpp, whose tables and locales would add to the download.
#include "model/float_text.hpp"

#include <cmath>

#include "host.hpp"
#include "model/text.hpp"

namespace kineo::detail {

void append(std::string& out, float number) { out += web::take_bytes(host_format_number(number, 1)); }
void append(std::string& out, double number) { out += web::take_bytes(host_format_number(number, 0)); }

std::optional<float> take_float(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789+-.eE \t\n\v\f\r"));
    const auto number = static_cast<float>(host_parse_number(digits.data(), digits.size()));
    text.remove_prefix(digits.size());
    return std::isfinite(number) ? std::optional{number} : std::nullopt;
}

}  // namespace kineo::detail
