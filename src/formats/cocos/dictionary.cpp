#include "formats/cocos/dictionary.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "parse/spelling.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::cocos {
namespace {

bool parse_numbers(std::string text, std::span<float> out) {
    std::erase_if(text, [](char c) { return c == '{' || c == '}'; });
    std::string_view rest = text;
    for (float& number : out) {
        const std::string_view part = &number == &out.back() ? rest : rest.substr(0, rest.find(','));
        const std::optional<float> parsed = parse_float(trim(part));
        if (!parsed) return false;
        number = *parsed;
        rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    }
    return true;
}

}  // namespace

Dictionary::Dictionary(pugi::xml_node element, std::string subject, ReadContext& context)
    : element_{element}, members_{members_of(element)}, subject_{std::move(subject)}, context_{context} {}

std::vector<Dictionary::Member> Dictionary::members_of(pugi::xml_node element) {
    std::vector<Member> members;
    if (std::string_view{element.name()} != "dict") return members;
    for (const pugi::xml_node key : element.children("key")) {
        pugi::xml_node value = key.next_sibling();
        while (!value.empty() && value.type() != pugi::node_element) value = value.next_sibling();
        members.push_back({key.text().get(), value});
    }
    return members;
}

pugi::xml_node Dictionary::operator[](std::string_view key) const {
    const auto found = std::ranges::find(members_, key, &Member::key);
    return found == members_.end() ? pugi::xml_node{} : found->value;
}

std::string Dictionary::text(std::string_view key) const { return repair_utf8(trim((*this)[key].text().get())); }

bool Dictionary::flag(std::string_view key) const {
    if (!has(key)) return false;
    std::optional<bool> value = parse_bool((*this)[key].name());
    if (!value) value = parse_bool(text(key));
    if (!value) report(Severity::error, concat(key, " ", quote(text(key)), " is not <true/> or <false/>"));
    return value.value_or(false);
}

bool Dictionary::read_numbers(std::string_view key, Need need, std::string_view form, std::span<float> out) const {
    const bool is_required = need == Need::required;
    if (!has(key)) {
        if (is_required) report(Severity::error, concat("it has no ", key));
        return false;
    }
    if (parse_numbers(text(key), out)) return true;
    report(is_required ? Severity::error : Severity::warning,
           concat(key, " ", quote(text(key)), " is not ", form, is_required ? "" : ", and is ignored"));
    return false;
}

std::optional<float> Dictionary::number(std::string_view key, Need need) const {
    std::array<float, 1> read{};
    return read_numbers(key, need, "a number", read) ? std::optional{read[0]} : std::nullopt;
}

std::optional<Vec2> Dictionary::pair(std::string_view key, Need need) const {
    std::array<float, 2> read{};
    return read_numbers(key, need, "{x,y}", read) ? std::optional{Vec2{read[0], read[1]}} : std::nullopt;
}

std::optional<Rect> Dictionary::rect(std::string_view key) const {
    std::array<float, 4> read{};
    if (!read_numbers(key, Need::required, "{{x,y},{width,height}}", read)) return std::nullopt;
    return Rect{read[0], read[1], read[2], read[3]};
}

void Dictionary::report_misspelt_keys(std::span<const std::string_view> known) const {
    for (const Member& member : members_) {
        const std::optional<std::string> message = unknown_name("key", member.key, known, UnknownNames::misspelt);
        if (message) report(Severity::warning, *message);
    }
}

void Dictionary::report(Severity severity, std::string_view message) const {
    context_.diagnostics.add({severity, context_.input.xml().place(element_.offset_debug()),
                              concat(subject_, subject_.empty() ? "" : ": ", message)});
}

}  // namespace kineo::detail::cocos
