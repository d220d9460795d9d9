#include "parse/json_builder.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "io/marks.hpp"
#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {

JsonBuilder::JsonBuilder(std::initializer_list<Member> members) : kind_{JsonKind::object}, children_{members} {}

JsonBuilder::JsonBuilder(double number) : kind_{JsonKind::number} {
    const bool is_whole = number == std::floor(number) && std::abs(number) < 1e15;
    text_ = is_whole ? std::to_string(static_cast<std::int64_t>(number)) : json_number(number);
}

JsonBuilder::JsonBuilder(float number) : JsonBuilder(parse_double(concat(number)).value_or(0)) {}

JsonBuilder JsonBuilder::array() {
    JsonBuilder json;
    json.kind_ = JsonKind::array;
    return json;
}

JsonBuilder JsonBuilder::copy_of(JsonValue value) {
    JsonBuilder json;
    json.kind_ = value.kind();
    if (json.kind_ == JsonKind::object) {
        for (const JsonValue member : value.members()) json[member.key()] = copy_of(member);
    } else if (json.kind_ == JsonKind::array) {
        for (const JsonValue item : value.items()) json.push_back(copy_of(item));
    } else if (value) {
        json.text_ = value.compact();
        const bool is_integer = parse_number<std::int64_t>(json.text_) || parse_number<std::uint64_t>(json.text_);
        if (json.kind_ == JsonKind::number && !is_integer) json.text_ = json_number(json.number());
    }
    return json;
}

JsonBuilder& JsonBuilder::operator[](std::string_view key) {
    const auto found = std::ranges::find(children_, key, &Member::first);
    if (found != children_.end()) return found->second;
    add(key, {});
    return children_.back().second;
}

void JsonBuilder::add(std::string_view key, JsonBuilder value) {
    kind_ = JsonKind::object;
    children_.emplace_back(key, std::move(value));
}

JsonBuilder& JsonBuilder::push_back(JsonBuilder item) {
    kind_ = JsonKind::array;
    return children_.emplace_back("", std::move(item)).second;
}

double JsonBuilder::number() const { return parse_double(text_).value_or(0); }

JsonBuilder JsonBuilder::with_mark() const {
    JsonBuilder marked;
    marked[mark_key] = kineo_mark;
    for (const auto& [key, value] : children_) marked[key] = value;
    return marked;
}

std::string JsonBuilder::to_text() const {
    std::string out;
    write(out, "\n");
    return out + '\n';
}

void JsonBuilder::write(std::string& out, const std::string& new_line) const {
    if (kind_ != JsonKind::object && kind_ != JsonKind::array) {
        out += text_;
        return;
    }
    const std::string inner = new_line + "  ";
    out += kind_ == JsonKind::object ? '{' : '[';
    for (const Member& child : children_) {
        out.append(&child == children_.data() ? "" : ",").append(inner);
        if (kind_ == JsonKind::object) out.append(json_string(child.first)).append(": ");
        child.second.write(out, inner);
    }
    if (!children_.empty()) out += new_line;
    out += kind_ == JsonKind::object ? '}' : ']';
}

}  // namespace kineo::detail
