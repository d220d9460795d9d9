#include "formats/webgal/statement.hpp"

#include <algorithm>

#include "parse/strings.hpp"

namespace kineo::detail::webgal {
namespace {

/// Up to the first `;` that is not written `\;`.
std::string without_comment(std::string_view line) {
    std::string text;
    for (const char c : line) {
        if (c == ';' && !text.ends_with('\\')) break;
        if (c == ';') text.pop_back();
        text += c;
    }
    return text;
}

/// Takes from `text` all up to and including the separator, and returns what was before it.
std::string_view take_until(std::string_view separator, std::string_view& text) {
    const std::string_view before = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), before.size() + separator.size()));
    return trim(before);
}

}  // namespace

Statement Statement::parse(std::string_view line) {
    const std::string written = without_comment(line);
    const std::string text = repair_utf8(written);
    if (text.find(':') == std::string::npos) return {};
    std::string_view rest = text;
    Statement statement{.was_repaired = text != written};
    statement.command = take_until(":", rest);
    statement.content = take_until(" -", rest);
    while (!rest.empty()) {
        std::string_view argument = take_until(" -", rest);
        const bool is_flag = argument.find('=') == std::string_view::npos;
        const std::string_view key = take_until("=", argument);
        statement.arguments.push_back({std::string{key}, std::string{is_flag ? "true" : trim(argument)}});
    }
    return statement;
}

std::optional<std::string_view> Statement::operator[](std::string_view key) const {
    const auto found = std::ranges::find(arguments, key, &Argument::key);
    if (found == arguments.end() || found->value.empty()) return std::nullopt;
    return found->value;
}

std::optional<std::string_view> Lines::next() {
    if (rest_.empty()) return std::nullopt;
    const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(line.size());
    if (rest_.starts_with('\r')) rest_.remove_prefix(1);
    if (rest_.starts_with('\n')) rest_.remove_prefix(1);
    ++number_;
    return line;
}

}  // namespace kineo::detail::webgal
