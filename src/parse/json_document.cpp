#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/text.hpp"
#include "parse/json.hpp"
#include "parse/strings.hpp"

// The only file that includes nlohmann/json. It uses the SAX interface, since the library's trees drop repeated keys
// and either lose the order of keys or take quadratic time to keep it.
namespace kineo::detail {
namespace {

/// The parser's message without its code, its place and its echo of the input.
std::string_view reason(std::string_view message) {
    for (const std::string_view echo : {"; last read", " parsing '"}) message = message.substr(0, message.find(echo));
    // Newer versions have another message for this case, aimed at programmers.
    if (message.find("parse an empty input") != std::string_view::npos) return "unexpected end of input";
    for (const std::string_view lead : {"] ", " - "}) {
        if (const auto at = message.find(lead); at != std::string_view::npos) message.remove_prefix(at + lead.size());
    }
    return message;
}

/// A hint for common mistakes, to add to the parser's message. `at` is where the parser stopped.
std::string syntax_hint(std::string_view json, std::size_t at, std::string_view message) {
    constexpr std::string_view between_words = " \t\r\n,:[]{}";
    const std::string_view before = json.substr(0, at);
    if (json.find_first_of("]}", at) == at && trim(before).ends_with(','))
        return " (there is a comma after the last item)";
    if (!reason(message).starts_with("invalid literal")) return {};
    const std::string_view rest = json.substr(before.find_last_of(between_words) + 1);
    return concat(" ", quote(repair_utf8(rest.substr(0, rest.find_first_of(between_words)))));
}

class DocumentBuilder {
public:
    DocumentBuilder(JsonDocument& document, std::string_view bytes, const Limits& limits)
        : document_{document}, bytes_{bytes}, limits_{limits} {}

    bool null() { return add(JsonKind::null, "null"); }
    bool boolean(bool value) { return add(JsonKind::boolean, value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return add(JsonKind::number, std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) { return add(JsonKind::number, std::to_string(value)); }
    bool string(const std::string& value) { return add(JsonKind::string, value); }
    static bool binary(const nlohmann::json::binary_t& /*never in text*/) { return false; }

    bool number_float(double /*value*/, std::string spelling) {
        // The lexer puts in the locale's decimal point.
        if (const auto point = spelling.find_first_not_of("0123456789+-eE"); point != std::string::npos) {
            spelling[point] = '.';
        }
        return add(JsonKind::number, spelling);
    }

    bool key(const std::string& name) {
        key_ = store(name);
        return true;
    }

    bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
    bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const std::exception& error) {
        const std::string_view before = bytes_.substr(0, std::max<std::size_t>(bytes_read, 1) - 1);
        document_.is_cut_short = bytes_read > bytes_.size();
        const auto line = static_cast<int>(std::ranges::count(before, '\n') + 1);
        document_.error = {.place = {document_.file, line},
                           .message = concat("not valid JSON: ", reason(error.what()),
                                             syntax_hint(bytes_, before.size(), error.what()))};
        return false;
    }

private:
    struct Container {
        std::uint32_t node = 0;
        std::uint32_t children = 0;
    };

    [[nodiscard]] std::uint32_t next_node() const { return static_cast<std::uint32_t>(document_.nodes.size()); }

    Range store(std::string_view text) {
        const auto first = static_cast<std::uint32_t>(document_.characters.size());
        document_.characters += text;
        return {first, static_cast<std::uint32_t>(text.size())};
    }

    bool add(JsonKind kind, std::string_view text) {
        Container& parent = open_.back();
        document_.nodes.push_back(
            {kind, parent.node, parent.children++, next_node() + 1, std::exchange(key_, {}), store(text)});
        return true;
    }

    bool open(JsonKind kind) {
        if (open_.size() > limits_.nesting) {
            document_.error = {.place = {document_.file},
                               .message = concat("JSON nests deeper than the limit nesting=", limits_.nesting),
                               .cause = Cause::over_limit};
            return false;
        }
        add(kind, {});
        open_.push_back({next_node() - 1});
        return true;
    }

    bool close() {
        document_.nodes[open_.back().node].end = next_node();
        open_.pop_back();
        return true;
    }

    JsonDocument& document_;
    std::string_view bytes_;
    const Limits& limits_;
    std::vector<Container> open_{Container{}};  ///< The first stands for the file itself.
    Range key_;
};

bool is_identifier(std::string_view key) {
    return !key.empty() &&
           std::ranges::all_of(key, [](char c) { return is_ascii_letter(c) || is_digit(c) || c == '_'; });
}

}  // namespace

JsonDocument JsonDocument::parse(std::string_view bytes, std::string_view file, const Limits& limits) {
    JsonDocument document{.file = std::string{file}};
    std::string decoded;
    const std::string_view json = decode_text(bytes, decoded);
    if (json.size() >= std::numeric_limits<std::uint32_t>::max()) {
        document.error = {.place = {document.file}, .message = "JSON is limited to 4 GB", .cause = Cause::over_limit};
    } else if (json.starts_with('\xFF') || json.starts_with('\xFE') ||
               json.substr(0, 2).find('\0') != std::string_view::npos) {
        document.error = {.place = {document.file, 1}, .message = std::string{not_text_message}};
    } else {
        DocumentBuilder builder{document, json, limits};
        nlohmann::json::sax_parse(json, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                                  /*ignore_comments=*/true);
    }
    if (document.error) document.nodes = {};
    return document;
}

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_number(double number) { return nlohmann::json(number).dump(); }

std::string json_comments(std::string_view bytes) {
    std::string decoded;
    std::string_view json = decode_text(bytes, decoded);
    json = json.substr(0, json.find('\0'));  // The parser stops there too.
    std::string comments;
    bool in_string = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        if (json[i] == '/' && !in_string) {
            const std::string_view rest = json.substr(i);
            const std::size_t length = rest.starts_with("/*") ? std::min(rest.find("*/", 2), rest.size()) + 2
                                                              : std::min(rest.find_first_of("\r\n"), rest.size());
            comments += concat(rest.substr(0, length), "\n");
            i += length - 1;
        } else if (json[i] == '"') {
            in_string = !in_string;
        } else if (json[i] == '\\') {
            ++i;
        }
    }
    return comments;
}

Place JsonDocument::place(std::uint32_t node) const {
    constexpr std::size_t longest_bare_key = 80;
    std::string path;
    for (; node != 0; node = nodes[node].parent) {
        const std::string_view key = text(nodes[node].key);
        if (nodes[nodes[node].parent].kind == JsonKind::array) {
            path.insert(0, concat("[", nodes[node].position, "]"));
        } else if (key.size() <= longest_bare_key && is_identifier(key)) {
            path.insert(0, concat(".", key));
        } else {
            path.insert(0, concat("[", quote(key), "]"));
        }
    }
    return {.file = file, .path = path.empty() ? path : '$' + path};
}

std::string JsonDocument::compact(std::uint32_t node) const {
    std::string json;
    std::vector<const Node*> open;
    for (std::uint32_t i = node; i < nodes[node].end; ++i) {
        const Node& value = nodes[i];
        if (!open.empty() && value.position > 0) json += ',';
        if (!open.empty() && open.back()->kind == JsonKind::object) json += json_string(text(value.key)) + ':';
        if (value.kind == JsonKind::object || value.kind == JsonKind::array) {
            json += value.kind == JsonKind::object ? '{' : '[';
            open.push_back(&value);
        } else if (value.kind == JsonKind::string) {
            json += json_string(text(value.text));
        } else {
            json += text(value.text);
        }
        for (; !open.empty() && open.back()->end == i + 1; open.pop_back()) {
            json += open.back()->kind == JsonKind::object ? '}' : ']';
        }
    }
    return json;
}

}  // namespace kineo::detail
