#include "parse/fast_json.hpp"

#include <algorithm>
#include <tuple>

#include "model/text.hpp"

namespace kineo::detail::fast_json {
namespace {

namespace dom = simdjson::dom;

/// simdjson does not report where an error is, so the file is parsed again with the slower parser.
Diagnostic syntax_error(simdjson::error_code code, Input& input) {
    return input.json().error.value_or(Diagnostic{
        .place = {std::string{input.path()}},
        .message =
            concat("not strict JSON, as an export must be (is there a comment?): ", simdjson::error_message(code))});
}

/// Keys of one length mostly differ in their first character, which saves a call to `memcmp`.
bool is_same_key(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a.empty() || (a.front() == b.front() && a == b));
}

}  // namespace

Parser::Parser(const Limits& limits, Diagnostics& diagnostics) : limits_{limits}, diagnostics_{diagnostics} {
    // simdjson allocates for every level, and its argument is the first depth that it rejects. `parse` reports a
    // failure.
    const std::size_t levels = std::min(limits.nesting, std::size_t{1} << 20);
    std::ignore = json_parser_.allocate(0, levels + 1);
}

Value Parser::parse(Input& input) {
    file_ = input.path();
    leave();

    const std::string_view text = input.text();
    // Avoid simdjson's padded copy if possible: touching its new pages costs more than parsing.
    const bool needs_copy = input.slack() < simdjson::SIMDJSON_PADDING;
    dom::element root;
    if (const simdjson::error_code code = json_parser_.parse(text.data(), text.size(), needs_copy).get(root)) {
        diagnostics_.add(syntax_error(code, input));
        return {};
    }
    Value value;
    value.parser_ = this;
    value.decode(root);
    return value;
}

Value Parser::parse_file(std::string_view file, const Files& files) {
    const Result<std::string> bytes = read_file(file, files, limits_);
    diagnostics_.add(bytes.diagnostics());
    if (!bytes) return {};
    Input input{file, *bytes, limits_};
    return parse(input);
}

void Parser::enter(std::string_view noun, std::string_view name) {
    leave();
    subject_noun_ = noun;
    subject_name_ = name;
}

void Parser::leave() {
    subject_noun_ = {};
    warned_of_.clear();
}

inline void Value::decode(dom::element element) {
    element_ = element;
    switch (element.type()) {
        case dom::element_type::OBJECT: kind_ = JsonKind::object; break;
        case dom::element_type::ARRAY: kind_ = JsonKind::array; break;
        case dom::element_type::NULL_VALUE: kind_ = JsonKind::null; break;
        case dom::element_type::STRING:
            kind_ = JsonKind::string;
            text_ = element.get_string().value_unsafe();
            break;
        case dom::element_type::BOOL:
            kind_ = JsonKind::boolean;
            number_ = element.get_bool().value_unsafe() ? 1 : 0;
            break;
        default: kind_ = JsonKind::number; number_ = element.get_double().value_unsafe();
    }
}

Value::Children::Children(const Value& parent) : keyed_{parent.kind_ == JsonKind::object} {
    child_.parser_ = parent.parser_;
    child_.parent_ = &parent;
    if (keyed_) {
        const dom::object object = parent.element_.get_object().value_unsafe();
        member_ = object.begin();
        members_end_ = object.end();
    } else {
        const dom::array array = parent.element_.get_array().value_unsafe();
        item_ = array.begin();
        items_end_ = array.end();
    }
    advance();
}

// In a file as large as a whole folder, GCC would stop inlining simdjson's accessors into this and `numbers`.
[[gnu::flatten]] void Value::Children::advance() {
    while (keyed_ ? member_ != members_end_ : item_ != items_end_) {
        if (keyed_) {
            child_.key_ = member_.key();
            child_.decode(member_.value());
            ++member_;
        } else {
            child_.position_ = passed_++;
            child_.decode(*item_);
            ++item_;
        }
        if (child_.kind_ != JsonKind::null) return;
    }
    child_.kind_ = JsonKind::absent;
}

Value::Children Value::members() const { return expect(JsonKind::object, "an object") ? Children{*this} : Children{}; }
Value::Children Value::items() const { return expect(JsonKind::array, "an array") ? Children{*this} : Children{}; }

[[gnu::flatten]] Value Value::find(std::string_view key, std::string_view other_key) const {
    Value found;
    if (!expect(JsonKind::object, "an object")) return found;
    const dom::object object = element_.get_object().value_unsafe();
    for (dom::object::iterator member = object.begin(); member != object.end(); ++member) {
        const std::string_view name = member.key();
        if ((!is_same_key(name, key) && !is_same_key(name, other_key)) || member.value().is_null()) continue;
        found.parser_ = parser_;
        found.parent_ = this;
        found.key_ = name;
        found.decode(member.value());
        break;
    }
    return found;
}

Value Value::require(std::string_view key, std::string_view other_key) const {
    Value member = find(key, other_key);
    if (!member && kind_ == JsonKind::object) {
        error(key == other_key ? concat(key, " is missing") : concat(key, " or ", other_key, " is missing"));
    }
    return member;
}

void Value::reject_integer(int least) const {
    reject(concat("a whole number from ", least, " to ", std::numeric_limits<int>::max()));
}

std::size_t Value::size_hint() const {
    return kind_ == JsonKind::array ? element_.get_array().value_unsafe().size() : 0;
}

bool Value::boolean(bool fallback) const {
    return kind_ == JsonKind::number || expect(JsonKind::boolean, "true or false") ? number_ != 0 : fallback;
}

[[gnu::flatten]] bool Value::fill(std::span<float> out) const {
    if (kind_ != JsonKind::array) return false;
    const dom::array array = element_.get_array().value_unsafe();
    dom::array::iterator item = array.begin();
    for (float& number : out) {
        double value = 0;
        if (item == array.end() || (*item).get(value) != simdjson::SUCCESS || !fits_a_float(value)) return false;
        number = static_cast<float>(value);
        ++item;
    }
    return true;
}

bool Value::numbers(std::span<float> out) const {
    if (size_hint() == out.size() && fill(out)) return true;
    reject(concat(out.size(), " numbers"));
    return false;
}

void Value::first_numbers(std::span<float> out) const {
    if (!fill(out)) reject(concat(out.size(), " numbers"));
}

[[gnu::flatten]] void Value::all_numbers(std::vector<float>& out) const {
    out.clear();
    if (!expect(JsonKind::array, "an array of numbers")) return;
    const dom::array array = element_.get_array().value_unsafe();
    out.reserve(array.size());
    for (const dom::element item : array) {
        double value = 0;
        if (item.get(value) != simdjson::SUCCESS || !fits_a_float(value)) return reject("an array of numbers");
        out.push_back(static_cast<float>(value));
    }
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

[[gnu::noinline]] void Value::reject(std::string_view wanted) const {
    if (!*this) return;
    const std::string_view what = parent_ == nullptr ? "the file" : key_.empty() ? "this item" : key_;
    error(concat(what, " must be ", wanted, ", not ", describe()));
}

Place Value::place() const {
    if (parent_ == nullptr) return *this ? Place{.file = parser_->file_, .path = "$"} : Place{};
    Place here = parent_->place();
    // A very long key would be copied for every message about what is under it.
    const std::string_view key = key_.size() <= 1024 ? key_ : "(a long key)";
    here.path += parent_->kind_ == JsonKind::object ? concat(".", key) : concat("[", position_, "]");
    return here;
}

void Value::report(Severity severity, std::string_view message) const {
    if (!*this) return;
    if (severity == Severity::warning && !parser_->warned_of_.emplace(message).second) return;
    const std::string_view noun = parser_->subject_noun_;
    const std::string subject = noun.empty() ? "" : concat(noun, " ", quote(parser_->subject_name_), ": ");
    parser_->diagnostics_.add({severity, place(), concat(subject, message)});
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

}  // namespace kineo::detail::fast_json
