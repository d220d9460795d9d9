#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The syntax of a script: `command:content -flag -key=value;comment`, one to a line.
namespace kineo::detail::webgal {

inline constexpr std::array<std::string_view, 5> stage_commands{"changeFigure", "changeBg", "setAnimation",
                                                                "setTempAnimation", "setTransform"};

struct Argument {
    std::string key{};
    std::string value{};  ///< "true" for a bare flag.
};

struct Statement {
    std::string command{};  ///< Or a speaker's name. Empty if the line has no colon.
    std::string content{};
    std::vector<Argument> arguments{};
    bool was_repaired = false;  ///< It was not all UTF-8.

    [[nodiscard]] static Statement parse(std::string_view line);
    /// The first of that key. An empty value counts as none.
    [[nodiscard]] std::optional<std::string_view> operator[](std::string_view key) const;
};

/// Goes through a text's lines, however they end.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_{text} {}

    [[nodiscard]] std::optional<std::string_view> next();
    /// Of the line that `next` last gave, from 1.
    [[nodiscard]] int number() const { return number_; }

private:
    std::string_view rest_;
    int number_ = 0;
};

}  // namespace kineo::detail::webgal
