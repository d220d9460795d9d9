#include "model/float_text.hpp"

#include <array>
#include <charconv>
#include <locale>
#include <sstream>

#include "model/text.hpp"

namespace kineo::detail {
namespace {

void append_shortest(std::string& out, std::floating_point auto number) {
    std::array<char, 32> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

}  // namespace

void append(std::string& out, float number) { append_shortest(out, number); }
void append(std::string& out, double number) { append_shortest(out, number); }

std::optional<float> take_float(std::string_view& text) {
    // libc++ has `from_chars` for floats only from LLVM 20, and the runtime links no library for one call.
    std::istringstream in{std::string{text}};
    in.imbue(std::locale::classic());
    float number = 0;
    if (!(in >> number)) return std::nullopt;
    in >> std::ws;
    text.remove_prefix(in.eof() ? text.size() : static_cast<std::size_t>(in.tellg()));
    return number;
}

}  // namespace kineo::detail
