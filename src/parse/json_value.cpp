#include <cmath>

#include "io/marks.hpp"
#include "model/text.hpp"
#include "parse/json.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {

JsonValue JsonValue::operator[](std::string_view key) const {
    if (kind() != JsonKind::object) return {};
    JsonValue found;
    JsonValue wrong_case;
    int times = 0;
    for (std::uint32_t i = index_ + 1; i < node().end; i = document_->nodes[i].end) {
        const std::string_view name = document_->text(document_->nodes[i].key);
        if (name == key) {
            found = at(i);
            ++times;
        } else if (equals_ignore_case(name, key)) {
            wrong_case = at(i);
        }
    }
    if (times > 1) found.warning(concat(key, " is given ", times, " times; the last is used"));
    if (!found && wrong_case) wrong_case.warning(concat(wrong_case.key(), " is ignored: the key is spelt ", key));
    return found.kind() == JsonKind::null ? JsonValue{} : found;
}

JsonValue JsonValue::required(std::string_view key) const {
    const JsonValue member = (*this)[key];
    if (!member && kind() == JsonKind::object) error(concat("the key ", quote(key), " is missing"));
    return member;
}

void JsonValue::report_unknown_keys(std::span<const std::string_view> known, UnknownNames reported) const {
    if (kind() != JsonKind::object || diagnostics_ == nullptr) return;
    for (std::uint32_t i = index_ + 1; i < node().end; i = document_->nodes[i].end) {
        const std::string_view name = document_->text(document_->nodes[i].key);
        // `operator[]` reports a key that differs only in letter case.
        if (std::ranges::any_of(known, [&](std::string_view key) { return equals_ignore_case(key, name); })) continue;
        if (name == "comment" || name == "description" || name == mark_key || name.find_first_of("_$/") == 0) continue;
        if (const auto message = unknown_name("key", name, known, reported)) at(i).warning(*message, Cause::left_out);
    }
}

std::vector<JsonValue> JsonValue::children() const {
    std::vector<JsonValue> values;
    for (std::uint32_t i = index_ + 1; i < node().end; i = document_->nodes[i].end) values.push_back(at(i));
    return values;
}

std::vector<JsonValue> JsonValue::members() const { return object() ? children() : std::vector<JsonValue>{}; }

std::vector<JsonValue> JsonValue::items() const {
    return expect(JsonKind::array, "an array") ? children() : std::vector<JsonValue>{};
}

bool JsonValue::boolean(bool fallback) const {
    return expect(JsonKind::boolean, "true or false") ? text() == "true" : fallback;
}

std::string_view JsonValue::string(std::string_view fallback) const {
    return expect(JsonKind::string, "a string") ? text() : fallback;
}

double JsonValue::number(double fallback) const {
    if (!expect(JsonKind::number, "a number")) return fallback;
    const std::optional<double> value = parse_double(text());
    if (!value) reject("a number within the range of a double");
    return value.value_or(fallback);
}

float JsonValue::real(float fallback, float least) const {
    if (!expect(JsonKind::number, "a number")) return fallback;
    const std::optional<float> value = parse_float(text());
    if (value && *value >= least) return *value;
    reject(value ? concat(least, " or more") : "a number within the range of a float");
    return fallback;
}

int JsonValue::integer(int fallback, int least) const {
    if (!expect(JsonKind::number, "a whole number")) return fallback;
    const std::optional<double> value = parse_double(text());
    if (!value || std::trunc(*value) != *value) {
        reject("a whole number");
    } else if (*value < least) {
        reject(concat(least, " or more"));
    } else if (*value > std::numeric_limits<int>::max()) {
        reject(concat(std::numeric_limits<int>::max(), " or less"));
    } else {
        return static_cast<int>(*value);
    }
    return fallback;
}

bool JsonValue::expect(JsonKind wanted, std::string_view in_words) const {
    if (kind() != wanted) reject(in_words);
    return kind() == wanted;
}

std::string JsonValue::describe() const {
    constexpr std::size_t longest_number = 40;
    switch (kind()) {
        case JsonKind::object: return "an object";
        case JsonKind::array: return "an array";
        case JsonKind::string: return concat("the string ", quote(text()));
        default: return concat(text().substr(0, longest_number), text().size() > longest_number ? "..." : "");
    }
}

void JsonValue::reject(std::string_view wanted) const {
    if (!*this) return;
    // Quote the key only if it has characters that need escaping.
    const std::string quoted = quote(key());
    const bool plain = quoted.size() == key().size() + 2;
    const std::string_view unnamed = index_ == 0 ? "the top-level value" : "this item";
    const std::string_view name = plain ? key() : std::string_view{quoted};
    error(concat(key().empty() ? unnamed : name, " must be ", wanted, ", not ", describe()));
}

void JsonValue::error(std::string_view message, Cause cause) const { report(Severity::error, message, cause); }
void JsonValue::warning(std::string_view message, Cause cause) const { report(Severity::warning, message, cause); }

void JsonValue::report(Severity severity, std::string_view message, Cause cause) const {
    if (!*this || diagnostics_ == nullptr) return;
    diagnostics_->add({severity, place(), concat(subject_, subject_.empty() ? "" : ": ", message), cause});
}

}  // namespace kineo::detail
