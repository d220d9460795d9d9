// In place of src/model/float_text.cpp, whose tables and locales would add to the download.
#include "model/float_text.hpp"

#include <algorithm>
#include <cmath>

#include "host.hpp"
#include "model/text.hpp"

namespace kineo::detail {

void append(std::string& out, float number) { out += web::take_bytes(host_format_number(number, 1)); }
void append(std::string& out, double number) { out += web::take_bytes(host_format_number(number, 0)); }

std::optional<float> take_float(std::string_view& text) {
    const std::size_t length = std::min(text.find_first_not_of("0123456789+-.eE \t\n\v\f\r"), text.size());
    const auto number = static_cast<float>(host_parse_number(text.data(), length));
    text.remove_prefix(length);
    return std::isfinite(number) ? std::optional{number} : std::nullopt;
}

}  // namespace kineo::detail
