#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/format.hpp"
#include "parse/xml.hpp"

namespace kineo::detail::cocos {

/// A `<dict>` of a property list, or an absent one. Each getter reports an invalid value, and then gives nothing.
class Dictionary {
public:
    struct Member {
        std::string_view key;
        pugi::xml_node value;
    };

    /// `subject` starts each message. It may be empty.
    Dictionary(pugi::xml_node element, std::string subject, ReadContext& context);

    [[nodiscard]] static std::vector<Member> members_of(pugi::xml_node element);

    [[nodiscard]] pugi::xml_node operator[](std::string_view key) const;
    [[nodiscard]] bool has(std::string_view key) const { return !(*this)[key].empty(); }
    [[nodiscard]] std::string text(std::string_view key) const;
    [[nodiscard]] bool flag(std::string_view key) const;

    // A value that is needed gets an error if it is absent or invalid. Another gets a warning if it is invalid.
    enum class Need : bool { optional, required };
    [[nodiscard]] std::optional<float> number(std::string_view key, Need need = Need::optional) const;
    /// Written as `{1, 2}`.
    [[nodiscard]] std::optional<Vec2> pair(std::string_view key, Need need = Need::optional) const;
    /// Written as `{{1, 2}, {3, 4}}`. It is required.
    [[nodiscard]] std::optional<Rect> rect(std::string_view key) const;

    void report_misspelt_keys(std::span<const std::string_view> known) const;
    void report(Severity severity, std::string_view message) const;

private:
    [[nodiscard]] bool read_numbers(std::string_view key, Need need, std::string_view form, std::span<float> out) const;

    pugi::xml_node element_;
    std::vector<Member> members_;
    std::string subject_;
    ReadContext& context_;
};

}  // namespace kineo::detail::cocos
