#include "formats/godot/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <iterator>

#include "model/text.hpp"
#include "parse/spelling.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::godot {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

class Scanner {
public:
    /// By default nesting is not limited, since the inside of a value was checked when the value was scanned.
    explicit Scanner(const Value& source, std::size_t nesting = std::string::npos)
        : rest_{source.text}, file_{source.file}, line_{source.line}, nesting_{nesting} {}

    [[nodiscard]] bool at_end() {
        while (!rest_.empty() && (is_one_of(rest_[0], blanks) || rest_[0] == ';')) step();
        return rest_.empty();
    }

    [[nodiscard]] bool next_is(char wanted) { return !at_end() && rest_[0] == wanted; }

    bool accept(char wanted) {
        if (!next_is(wanted)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void expect(char wanted) {
        if (!accept(wanted)) fail(line_, concat("expected ", std::string_view{&wanted, 1}));
    }

    /// Up to a blank or a separator that is outside all strings and brackets.
    Value value() {
        if (at_end()) fail(line_, "a value is missing");
        const Value start{rest_, file_, line_};
        std::string open;
        while (!rest_.empty()) {
            const char c = rest_[0];
            if (open.empty() && (is_one_of(c, blanks) || is_one_of(c, ",:;") || is_one_of(c, closers))) break;
            if (is_one_of(c, openers)) {
                if (open.size() == nesting_) fail_too_deep();
                open += closers[openers.find(c)];
            } else if (is_one_of(c, closers)) {
                if (c != open.back()) fail(line_, concat("expected ", open.substr(open.size() - 1)));
                open.pop_back();
            }
            step();
        }
        if (!open.empty()) fail(start.line, "a bracket is not closed");
        if (rest_.size() == start.text.size()) fail(line_, "a value is missing");
        return {start.text.substr(0, start.text.size() - rest_.size()), file_, start.line};
    }

    /// `name = value`. A name may hold almost anything: `0:0/0` is one.
    void assignment(Fields& fields) {
        const Value start{rest_, file_, line_};
        while (!rest_.empty() && !is_one_of(rest_[0], "=\n")) step();
        if (!rest_.starts_with('=')) fail(start.line, "expected name = value");
        const Value name{trim(start.text.substr(0, start.text.size() - rest_.size()))};
        rest_.remove_prefix(1);
        fields[name.string()] = value();
    }

private:
    /// Skips a string, a comment or one character.
    void step() {
        std::size_t length = 1;
        if (rest_[0] == ';') {
            length = std::min(rest_.find_first_of("\r\n"), rest_.size());
        } else if (rest_[0] == '"') {
            while (length < rest_.size() && rest_[length] != '"') length += rest_[length] == '\\' ? 2 : 1;
            if (++length > rest_.size()) fail(line_, "a string is not closed");
        }
        line_ += static_cast<int>(std::ranges::count(rest_.substr(0, length), '\n'));
        rest_.remove_prefix(length);
    }

    [[noreturn]] void fail(int line, std::string_view problem) const {
        throw SyntaxError{{std::string{file_}, line}, concat("not a valid Godot file: ", problem)};
    }

    [[noreturn]] void fail_too_deep() const {
        throw SyntaxError{{std::string{file_}, line_},
                          concat("brackets nest deeper than the limit nesting=", nesting_),
                          Cause::over_limit};
    }

    std::string_view rest_;
    std::string_view file_;
    int line_;
    std::size_t nesting_;
};

/// Calls `read_item` for each item between `opening` and the bracket that ends the value. False if it opens otherwise.
template <class ReadItem>
bool read_list(const Value& list, std::string_view opening, ReadItem read_item) {
    if (!list.text.starts_with(opening)) return false;
    Scanner scanner{{list.text.substr(opening.size()), list.file, list.line}};
    const char closer = closers[openers.find(opening.back())];
    while (!scanner.accept(closer)) {
        read_item(scanner);
        if (scanner.accept(closer)) break;
        scanner.expect(',');
    }
    return true;
}

std::optional<std::vector<Value>> values_in(const Value& list, std::string_view opening) {
    std::vector<Value> values;
    if (!read_list(list, opening, [&](Scanner& scanner) { values.push_back(scanner.value()); })) return std::nullopt;
    return values;
}

std::uint32_t take_hex(std::string_view& text, std::size_t digits) {
    std::uint32_t number = 0xFFFD;
    const std::string_view hex = text.substr(0, digits);
    std::from_chars(hex.data(), hex.data() + hex.size(), number, 16);
    text.remove_prefix(hex.size());
    return number;
}

/// `text` starts after the backslash.
void take_escape(std::string_view& text, std::string& out) {
    const char letter = text[0];
    text.remove_prefix(1);
    if (letter != 'u' && letter != 'U') {
        const std::size_t control = std::string_view{"btnfr"}.find(letter);
        out += control == std::string_view::npos ? letter : "\b\t\n\f\r"[control];
        return;
    }
    std::uint32_t code = take_hex(text, letter == 'u' ? 4 : 6);
    if (code >= 0xD800 && code < 0xDC00 && text.starts_with("\\u")) {
        text.remove_prefix(2);
        code = 0x10000 + ((code & 0x3FF) << 10) + (take_hex(text, 4) & 0x3FF);
    }
    utf8::unchecked::append(code, std::back_inserter(out));
}

std::vector<Section> parse_sections(std::string_view text, std::string_view file, const Limits& limits) {
    Scanner scanner{{text, file, 1}, limits.nesting};
    std::vector<Section> sections;
    scanner.expect('[');
    do {
        Section& section = sections.emplace_back(Section{scanner.value()});
        while (!scanner.accept(']')) scanner.assignment(section.head);
        while (!scanner.at_end() && !scanner.next_is('[')) scanner.assignment(section.properties);
    } while (scanner.accept('['));
    return sections;
}

}  // namespace

std::string Value::string() const {
    std::string_view rest = text.substr(text.starts_with('&') || text.starts_with('@') ? 1 : 0);
    if (!rest.starts_with('"')) return repair_utf8(text);
    std::string out;
    for (rest.remove_prefix(1); rest.size() > 1;) {
        const char c = rest[0];
        rest.remove_prefix(1);
        if (c == '\\') {
            take_escape(rest, out);
        } else if (c != '\r' || !rest.starts_with('\n')) {
            out += c;
        }
    }
    return repair_utf8(out);
}

std::optional<std::vector<Value>> Value::items() const { return values_in(*this, "["); }

std::optional<std::vector<Value>> Value::arguments(std::string_view function) const {
    return values_in(*this, concat(function, "("));
}

std::optional<Fields> Value::fields() const {
    Fields entries;
    const bool is_dictionary = read_list(*this, "{", [&](Scanner& scanner) {
        const std::string key = scanner.value().string();
        scanner.expect(':');
        entries[key] = scanner.value();
    });
    return is_dictionary ? std::optional{std::move(entries)} : std::nullopt;
}

Value field(const Fields& fields, std::string_view key) {
    const auto found = fields.find(key);
    return found == fields.end() ? Value{} : found->second;
}

File::File(std::string_view file_path, std::string file_text, const Limits& limits)
    : path{file_path}, text{std::move(file_text)}, sections{parse_sections(decode_text(text, decoded), path, limits)} {
    for (const Section& section : sections) {
        if (section.kind.text == "resource") main = &section;
        by_id[{section.kind.text, field(section.head, "id").string()}] = &section;
    }
}

std::string File::type_of(const Section& section) const {
    return field((&section == main ? sections.front() : section).head, "type").string();
}

const Section* File::sub_resource(const Value& reference) const {
    const auto arguments = reference.arguments("SubResource");
    if (!arguments || arguments->size() != 1) return nullptr;
    const auto found = by_id.find({"sub_resource", arguments->front().string()});
    return found == by_id.end() ? nullptr : found->second;
}

std::vector<Value> TypedReader::list(const Value& value, std::string_view noun) const {
    std::optional<std::vector<Value>> items = value.items();
    if (value && !items) reject(value, noun, "a list");
    return std::move(items).value_or(std::vector<Value>{});
}

double TypedReader::non_negative(const Value& value, double fallback, std::string_view noun) const {
    const std::optional<double> number = parse_double(value.text);
    if (number && *number >= 0) return *number;
    if (value) reject(value, noun, "a number from 0");
    return fallback;
}

Rect TypedReader::rect(const Value& value, std::string_view noun) const {
    const std::vector<Value> arguments = value.arguments("Rect2").value_or(std::vector<Value>{});
    std::vector<float> numbers;
    for (const Value& argument : arguments) {
        if (const std::optional<float> number = parse_float(argument.text)) numbers.push_back(*number);
    }
    if (arguments.size() == 4 && numbers.size() == 4) return {numbers[0], numbers[1], numbers[2], numbers[3]};
    if (value) reject(value, noun, "a Rect2 of four numbers");
    return {};
}

void TypedReader::misspelt_keys(const Fields& fields, std::initializer_list<std::string_view> known) const {
    for (const auto& [key, value] : fields) {
        const auto message = unknown_name("key", key, std::span{known}, UnknownNames::misspelt);
        if (message) warn(value, *message, Cause::left_out);
    }
}

void TypedReader::reject(const Value& value, std::string_view noun, std::string_view wanted) const {
    error(value, concat(noun, " must be ", wanted, ", not ", quote(value.string())));
}
}  // namespace kineo::detail::godot
