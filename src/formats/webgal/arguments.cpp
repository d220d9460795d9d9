#include "formats/webgal/arguments.hpp"

#include <algorithm>

#include "model/text.hpp"
#include "parse/spelling.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::webgal {

void Arguments::reject(std::string_view name, std::string_view text, std::string_view wanted) const {
    if (text.starts_with('{') && text.ends_with('}')) {
        return warning(concat(name, " is ignored: variables such as ", quote(text), " have no value here"));
    }
    warning(concat(name, " is ignored: it must be ", wanted, ", not ", quote(text)));
}

std::optional<bool> Arguments::boolean(std::string_view key) const {
    const std::optional<std::string_view> value = text(key);
    if (!value) return std::nullopt;
    if (value == "true" || value == "false") return value == "true";
    reject(concat("-", key), *value, "true or false");
    return std::nullopt;
}

double Arguments::number(std::string_view key, double fallback) const {
    const std::optional<std::string_view> value = text(key);
    if (!value) return fallback;
    const std::optional<double> parsed = parse_double(*value);
    if (!parsed) reject(concat("-", key), *value, "a number");
    return parsed.value_or(fallback);
}

Ease Arguments::ease() const {
    const std::string_view name = text("ease").value_or("easeInOut");
    const std::optional<Ease> known = parse_ease(name);
    if (!known) warning(unknown_ease(name));
    return known.value_or(ease_in_out);
}

Flicks Arguments::duration(Flicks fallback) const {
    const std::optional<std::string_view> value = text("duration");
    return value ? milliseconds("-duration", *value, fallback) : fallback;
}

Flicks Arguments::milliseconds(std::string_view name, std::string_view text, Flicks fallback) const {
    const std::optional<double> value = parse_double(text);
    if (value && *value >= 0) return from_milliseconds(*value);
    reject(name, text, "a number of milliseconds, 0 or more");
    return fallback;
}

JsonDocument Arguments::parse(std::string_view json) const {
    auto document = JsonDocument::parse(json, place_.file, limits_);
    const auto is_rest_of_a_number = [](const Argument& argument) {
        return argument.key.find_first_of("0123456789") == 0;
    };
    if (document.error && std::ranges::any_of(statement_.arguments, is_rest_of_a_number)) {
        document.error->message += R"(; a blank and a minus start an argument, so write "x":-5, not "x": -5)";
    }
    return document;
}

void Arguments::report(const Diagnostics& found) const {
    for (Diagnostic diagnostic : found) {
        diagnostic.place.line = place_.line;
        // WebGAL skips a statement that it cannot parse, so released games contain them.
        if (diagnostic.severity == Severity::error && diagnostic.cause != Cause::over_limit) {
            diagnostic.severity = Severity::warning;
            diagnostic.message += "; this JSON is ignored";
        }
        diagnostics_.add(std::move(diagnostic));
    }
}

std::optional<Values> Arguments::state(std::string_view json) const {
    const Result<Values> values = read_state(parse(json));
    report(values.diagnostics());
    return values ? std::optional{*values} : std::nullopt;
}

std::optional<Animation> Arguments::animation(std::string_view json) const {
    const Result<Animation> read = animation_of(parse(json), limits_, {boolean("relative"), boolean("inherit")});
    report(read.diagnostics());
    return read ? std::optional{*read} : std::nullopt;
}

void Arguments::report_typos() const {
    static constexpr auto keys = std::to_array<std::string_view>(
        {"next",          "target",   "duration", "ease",      "parallel", "keep",  "transformFrom", "writeDefault",
         "ignoreDefault", "relative", "inherit",  "id",        "left",     "right", "center",        "transform",
         "enter",         "exit",     "zIndex",   "blendMode", "motion",   "skin"});
    for (const auto& [key, value] : statement_.arguments) {
        if (const auto meant = nearest(key, keys); meant && *meant != key) {
            warning(concat("the unknown argument ", quote(key), " is ignored", did_you_mean(key, keys)));
        }
    }
}

}  // namespace kineo::detail::webgal
