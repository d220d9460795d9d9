#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"

// The syntax of Godot's text resources. A value is only delimited until someone asks what is in it, so a scene's
// meshes and scripts cost no memory, and kinds of value that later versions add do no harm.
namespace kineo::godot {

/// Thrown by whatever here meets text that it cannot read.
struct SyntaxError {
    Place place{};
    std::string message{};
    Cause cause = Cause::bad_data;
};

struct Value;
using Fields = std::map<std::string, Value, std::less<>>;

struct Value {
    std::string_view text{};  ///< Empty if the value is absent.
    std::string_view file{};
    int line = 0;

    explicit operator bool() const { return !text.empty() && text != "null"; }
    [[nodiscard]] Place place() const { return {std::string{file}, line}; }

    /// What a string or a name holds; any other value as it is written.
    [[nodiscard]] std::string string() const;
    /// These three give nothing if the value is of another kind.
    [[nodiscard]] std::optional<std::vector<Value>> items() const;
    [[nodiscard]] std::optional<std::vector<Value>> arguments(std::string_view function) const;
    [[nodiscard]] std::optional<Fields> fields() const;
};

/// Absent if there is none.
[[nodiscard]] Value field(const Fields& fields, std::string_view key);

struct Section {
    Value kind{};
    Fields head{};
    Fields properties{};
};

/// The result refers to `text` and `file`.
[[nodiscard]] std::vector<Section> parse_sections(std::string_view text, std::string_view file, const Limits& limits);

}  // namespace kineo::godot
