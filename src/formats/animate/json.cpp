#include "formats/animate/json.hpp"

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <set>
#include <tuple>

#include "model/text.hpp"

namespace kineo::animate {
namespace {

namespace dom = simdjson::dom;
using detail::concat;
using detail::quote;

/// simdjson does not say where it stopped, so the slower parser is asked.
Diagnostic syntax_error(simdjson::error_code code, detail::Input& input) {
    return input.json().error.value_or(Diagnostic{
        .place = {std::string{input.path()}},
        .message =
            concat("not strict JSON, as an export must be (is there a comment?): ", simdjson::error_message(code))});
}

}  // namespace

struct Parser::State {
    const LoadOptions& options;
    Diagnostics& diagnostics;
    dom::parser parser{};
    std::string file{};
    std::optional<std::string> symbol{};
    std::set<std::string, std::less<>> warned_of{};
};

Parser::Parser(const LoadOptions& options, Diagnostics& diagnostics)
    : state_{std::make_unique<State>(State{options, diagnostics})} {
    // simdjson sets aside room for every level, and takes the first depth to refuse. A failure shows in `parse`.
    const std::size_t levels = std::min(options.limits.nesting, std::size_t{1} << 20);
    std::ignore = state_->parser.allocate(0, levels + 1);
}

Parser::~Parser() = default;

Value Parser::parse(detail::Input& input) {
    state_->file = input.path();
    leave_symbol();

    const std::string_view text = input.text();
    // Most of the cost of a copy is in first touching its pages, which is dearer than parsing them.
    const bool needs_copy = input.slack() < simdjson::SIMDJSON_PADDING;
    dom::element root;
    if (const simdjson::error_code code = state_->parser.parse(text.data(), text.size(), needs_copy).get(root)) {
        state_->diagnostics.add(syntax_error(code, input));
        return {};
    }
    Value value;
    value.parser_ = this;
    value.decode(std::bit_cast<Value::Handle>(root));
    return value;
}

Value Parser::parse_file(std::string_view file) {
    const Result<std::string> bytes = read_file(file, *state_->options.files, state_->options.limits);
    state_->diagnostics.add(bytes.diagnostics());
    if (!bytes) return {};
    detail::Input input{file, *bytes, state_->options.limits};
    return parse(input);
}

void Parser::enter_symbol(std::string_view name) {
    leave_symbol();
    state_->symbol = name;
}

void Parser::leave_symbol() {
    state_->symbol.reset();
    state_->warned_of.clear();
}

inline void Value::decode(Handle element) {
    element_ = element;
    const auto value = std::bit_cast<dom::element>(element);
    switch (value.type()) {
        case dom::element_type::OBJECT: kind_ = JsonKind::object; break;
        case dom::element_type::ARRAY: kind_ = JsonKind::array; break;
        case dom::element_type::NULL_VALUE: kind_ = JsonKind::null; break;
        case dom::element_type::STRING:
            kind_ = JsonKind::string;
            text_ = value.get_string().value_unsafe();
            break;
        case dom::element_type::BOOL:
            kind_ = JsonKind::boolean;
            number_ = value.get_bool().value_unsafe() ? 1 : 0;
            break;
        default: kind_ = JsonKind::number; number_ = value.get_double().value_unsafe();
    }
}

Value::Children::Children(const Value& parent) : keyed_{parent.kind_ == JsonKind::object} {
    child_.parser_ = parent.parser_;
    child_.parent_ = &parent;
    const auto span_over = [this](const auto& container) {
        next_ = std::bit_cast<Handle>(container.begin());
        end_ = std::bit_cast<Handle>(container.end());
    };
    const auto element = std::bit_cast<dom::element>(parent.element_);
    keyed_ ? span_over(element.get_object().value_unsafe()) : span_over(element.get_array().value_unsafe());
    advance();
}

void Value::Children::advance() {
    do {
        if (keyed_) {
            auto member = std::bit_cast<dom::object::iterator>(next_);
            if (member == std::bit_cast<dom::object::iterator>(end_)) break;
            child_.key_ = member.key();
            child_.decode(std::bit_cast<Handle>(member.value()));
            next_ = std::bit_cast<Handle>(++member);
        } else {
            auto item = std::bit_cast<dom::array::iterator>(next_);
            if (item == std::bit_cast<dom::array::iterator>(end_)) break;
            child_.position_ = passed_++;
            child_.decode(std::bit_cast<Handle>(*item));
            next_ = std::bit_cast<Handle>(++item);
        }
        if (child_.kind_ != JsonKind::null) return;
    } while (true);
    child_.kind_ = JsonKind::absent;
}

Value::Children Value::members() const { return expect(JsonKind::object, "an object") ? Children{*this} : Children{}; }
Value::Children Value::items() const { return expect(JsonKind::array, "an array") ? Children{*this} : Children{}; }

Value Value::find(std::string_view brief, std::string_view verbose) const {
    for (const Value& member : members()) {
        if (member.is(brief, verbose)) return member;
    }
    return {};
}

Value Value::require(std::string_view brief, std::string_view verbose) const {
    Value member = find(brief, verbose);
    if (!member && kind_ == JsonKind::object) {
        error(brief == verbose ? concat(brief, " is missing") : concat(brief, " or ", verbose, " is missing"));
    }
    return member;
}

void Value::reject_integer(int least) const {
    reject(concat("a whole number from ", least, " to ", std::numeric_limits<int>::max()));
}

bool Value::boolean() const {
    return (kind_ == JsonKind::number || expect(JsonKind::boolean, "true or false")) && number_ != 0;
}

bool Value::numbers(std::span<float> out) const {
    dom::array array;
    if (std::bit_cast<dom::element>(element_).get(array) == simdjson::SUCCESS && array.size() == out.size()) {
        auto next = out.begin();
        for (const dom::element item : array) {
            double value = 0;
            if (item.get(value) != simdjson::SUCCESS || !fits_a_float(value)) break;
            *next++ = static_cast<float>(value);
        }
        if (next == out.end()) return true;
    }
    reject(concat(out.size(), " numbers"));
    return false;
}

std::string Value::describe() const {
    if (kind_ == JsonKind::object) return "an object";
    if (kind_ == JsonKind::string) return quote(text_);
    if (kind_ == JsonKind::number) return concat(number_);
    if (kind_ == JsonKind::boolean) return number_ != 0 ? "true" : "false";
    if (kind_ == JsonKind::null) return "null";

    std::size_t count = 0;
    for (const Value& item : Children{*this}) {
        if (item.kind_ == JsonKind::array) return "an array of arrays";
        if (item.kind_ != JsonKind::number || !fits_a_float(item.number_)) return "an array with " + item.describe();
        ++count;
    }
    return concat("an array of ", count, count == 1 ? " number" : " numbers");
}

void Value::reject(std::string_view wanted) const {
    if (!*this) return;
    const std::string_view what = parent_ == nullptr ? "the file" : key_.empty() ? "this item" : key_;
    error(concat(what, " must be ", wanted, ", not ", describe()));
}

Place Value::place() const {
    if (parent_ == nullptr) return *this ? Place{.file = parser_->state_->file, .path = "$"} : Place{};
    Place here = parent_->place();
    here.path += parent_->kind_ == JsonKind::object ? concat(".", key_) : concat("[", position_, "]");
    return here;
}

void Value::report(Severity severity, std::string_view message) const {
    if (!*this) return;
    Parser::State& state = *parser_->state_;
    if (severity == Severity::warning && !state.warned_of.emplace(message).second) return;
    const std::string subject = state.symbol ? concat("symbol ", quote(*state.symbol), ": ") : "";
    state.diagnostics.add({severity, place(), concat(subject, message)});
}

bool has_top_level_key(std::string_view text, std::span<const std::string_view> keys) {
    constexpr std::string_view blanks = " \t\r\n";
    const auto next_is = [&](std::size_t from, char wanted) {
        const std::size_t at = text.find_first_not_of(blanks, from);
        return at != std::string_view::npos && text[at] == wanted;
    };
    if (!next_is(0, '{')) return false;

    std::ptrdiff_t depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '{' || text[at] == '[') ++depth;
        if (text[at] == '}' || text[at] == ']') --depth;
        if (text[at] != '"') continue;
        const std::size_t first = ++at;
        while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
        if (depth == 1 && std::ranges::count(keys, text.substr(first, at - first)) > 0 && next_is(at + 1, ':')) {
            return true;
        }
    }
    return false;
}

}  // namespace kineo::animate
