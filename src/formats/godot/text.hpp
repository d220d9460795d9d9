#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/geometry.hpp"
#include "kineo/model/limits.hpp"

// The syntax of Godot's text resources. A value is parsed only when it is asked for, so a scene's meshes and scripts
// cost no memory, and unknown kinds of value are skipped.
namespace kineo::detail::godot {

/// Thrown by any function here on text that cannot be parsed.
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

/// One parsed file. Its sections point into its own members, so it cannot be copied or moved.
struct File {
    File(std::string_view file_path, std::string file_text, const Limits& limits);
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    [[nodiscard]] std::string type_of(const Section& section) const;
    /// What a `SubResource(id)` refers to; null for any other value, or an unknown id.
    [[nodiscard]] const Section* sub_resource(const Value& reference) const;

    std::string path;
    std::string text;
    std::string decoded;
    std::vector<Section> sections;
    const Section* main = nullptr;  ///< A scene has none.
    std::map<std::pair<std::string_view, std::string>, const Section*> by_id;
};

/// Each getter reports a value of the wrong kind, and then returns the default.
class TypedReader {
public:
    explicit TypedReader(Diagnostics& diagnostics) : diagnostics_{diagnostics} {}

    [[nodiscard]] std::vector<Value> list(const Value& value, std::string_view noun) const;
    [[nodiscard]] double non_negative(const Value& value, double fallback, std::string_view noun) const;
    [[nodiscard]] Rect rect(const Value& value, std::string_view noun) const;

    /// Warns of each key that is a near miss for one of `known`.
    void misspelt_keys(const Fields& fields, std::initializer_list<std::string_view> known) const;
    void reject(const Value& value, std::string_view noun, std::string_view wanted) const;
    void error(const Value& where, std::string message, Cause cause = Cause::bad_data) const {
        diagnostics_.error(where.place(), std::move(message), cause);
    }
    void warn(const Value& where, std::string message, Cause cause = Cause::bad_data) const {
        diagnostics_.warning(where.place(), std::move(message), cause);
    }

private:
    Diagnostics& diagnostics_;
};

}  // namespace kineo::detail::godot
