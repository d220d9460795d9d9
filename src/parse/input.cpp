#include "parse/input.hpp"

#include <algorithm>
#include <iterator>

#include "model/text.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"
#include "parse/xml.hpp"

namespace kineo::detail {
namespace {

/// Blanks, the zeros of ASCII in a wide encoding, and the bytes of byte-order marks.
bool is_filler(char byte) {
    using namespace std::string_view_literals;
    return " \t\r\n\0\xEF\xBB\xBF\xFE\xFF"sv.find(byte) != std::string_view::npos;
}

}  // namespace

Input::Input(std::string_view path, std::optional<std::string_view> bytes, const Limits& limits)
    : path_{path}, bytes_{bytes}, limits_{limits} {}

Input::Input(std::string_view path, const std::string& bytes, const Limits& limits)
    : path_{path}, bytes_{bytes}, limits_{limits}, slack_{bytes.capacity() - bytes.size()} {}

Input::~Input() = default;

std::string_view Input::text() {
    if (!text_) text_ = decode_text(bytes(), decoded_);
    return *text_;
}

std::size_t Input::slack() { return text().data() == decoded_.data() ? decoded_.capacity() - decoded_.size() : slack_; }

bool Input::has_extension(std::string_view extension) const {
    return !is_folder() && equals_ignore_case(extension_of(path_), extension);
}

bool Input::opens_with(char character) const {
    const std::string_view text = bytes();
    const auto first = std::ranges::find_if_not(text, is_filler);
    return first != text.end() && *first == character;
}

XmlDocument& Input::xml() {
    if (!xml_) xml_ = std::make_unique<XmlDocument>(bytes(), path_, limits_);
    return *xml_;
}

const JsonDocument& Input::json() {
    if (!json_) json_ = JsonDocument::parse(text(), path_, limits_);
    return *json_;
}

bool Input::is_broken_json() { return (has_extension(".json") || opens_with('{')) && json().error; }

bool Input::mentions(std::string_view text) {
    if (without_filler_.empty()) std::ranges::remove_copy_if(bytes(), std::back_inserter(without_filler_), is_filler);
    return without_filler_.find(text) != std::string::npos;
}

bool Input::mentions_key(std::string_view key) {
    if (mentions(concat("\"", key, "\":"))) return true;
    return (has_extension(".json") || has_extension(".achj")) &&
           (mentions(concat("'", key, "':")) || mentions(concat("\xE2\x80\x9C", key, "\xE2\x80\x9D:")));
}

bool Input::mentions_any(Keys keys) {
    return std::ranges::any_of(keys, [&](std::string_view key) { return mentions_key(key); });
}

}  // namespace kineo::detail
