#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/frame.hpp"
#include "kineo/model/limits.hpp"
#include "parse/spelling.hpp"

namespace kineo::detail {

using Keys = std::initializer_list<std::string_view>;

enum class JsonKind : std::uint8_t { absent, null, boolean, number, string, array, object };

/// A parsed file: its values in file order, each followed by those inside it. Repeated keys are all kept.
struct JsonDocument {
    struct Node {
        JsonKind kind = JsonKind::null;
        std::uint32_t parent = 0;
        std::uint32_t position = 0;  ///< Among the parent's children.
        std::uint32_t end = 0;       ///< The first node that is not inside this one.
        Range key{};
        Range text{};  ///< A string's value; the spelling of any other scalar.
    };

    std::string file{};
    std::vector<Node> nodes{};  ///< None if there is an error.
    std::string characters{};   ///< Valid UTF-8.
    std::optional<Diagnostic> error{};
    bool is_cut_short = false;  ///< The error is that the text ends too soon.

    /// Accepts the encodings that `decode_text` does, and comments.
    [[nodiscard]] static JsonDocument parse(std::string_view bytes, std::string_view file, const Limits& limits);

    [[nodiscard]] std::string_view text(Range range) const {
        return std::string_view{characters}.substr(range.first, range.count);
    }
    [[nodiscard]] Place place(std::uint32_t node) const;
    /// The node as JSON, with no blanks.
    [[nodiscard]] std::string compact(std::uint32_t node) const;
};

/// Quoted and escaped, with U+FFFD for bytes that are not UTF-8.
[[nodiscard]] std::string json_string(std::string_view text);
/// Always with a fraction or an exponent; `null` if it is not finite.
[[nodiscard]] std::string json_number(double number);

/// The comments of valid JSON text, each followed by a newline.
[[nodiscard]] std::string json_comments(std::string_view bytes);
[[nodiscard]] inline bool has_json_comments(std::string_view bytes) { return !json_comments(bytes).empty(); }

/// A view of one value, or of its absence. A getter reports a value of the wrong type and gives its fallback, so a
/// reader goes on without checking. On an absent value it gives the fallback and reports nothing.
class JsonValue {
public:
    /// Absent.
    JsonValue() = default;
    /// The top-level value; absent if the document has an error. Without `diagnostics` nothing is reported.
    explicit JsonValue(const JsonDocument& document, Diagnostics* diagnostics = nullptr)
        : document_{document.error ? nullptr : &document}, diagnostics_{diagnostics} {}

    explicit operator bool() const { return document_ != nullptr; }
    [[nodiscard]] JsonKind kind() const { return *this ? node().kind : JsonKind::absent; }
    /// Empty unless the value is a member of an object.
    [[nodiscard]] std::string_view key() const { return *this ? document_->text(node().key) : std::string_view{}; }
    /// The node's number in the document.
    [[nodiscard]] std::uint32_t index() const { return index_; }

    /// The same value. Messages about it and what it holds begin with `subject`, which must outlive the views.
    [[nodiscard]] JsonValue about(std::string_view subject) const { return {document_, diagnostics_, subject, index_}; }
    /// The same value with reporting turned off.
    [[nodiscard]] JsonValue quiet() const { return {document_, nullptr, subject_, index_}; }

    /// The same value, reporting to `log`.
    [[nodiscard]] JsonValue reporting_to(Diagnostics& log) const { return {document_, &log, subject_, index_}; }

    /// The same value if it is an object, else absent. Call it once before looking up keys.
    [[nodiscard]] JsonValue object() const { return expect(JsonKind::object, "an object") ? *this : JsonValue{}; }
    /// Absent if the member is missing or null. Warns of a key that is repeated (the last wins) or that is there only
    /// in another letter case. Goes through all the members.
    [[nodiscard]] JsonValue operator[](std::string_view key) const;
    [[nodiscard]] bool has_any(Keys keys) const {
        return std::ranges::any_of(keys, [&](std::string_view key) { return static_cast<bool>((*this)[key]); });
    }
    /// A member, with an error if this object lacks it.
    [[nodiscard]] JsonValue required(std::string_view key) const;
    /// Warns of this object's keys that are none of `known`, naming the nearest that is. Notes are not reported:
    /// `comment`, `description`, kineo's mark, and keys that start with `_`, `$` or `/`.
    void report_unknown_keys(std::span<const std::string_view> known, UnknownNames reported = UnknownNames::all) const;
    void report_unknown_keys(Keys known, UnknownNames reported = UnknownNames::all) const {
        report_unknown_keys(std::span{known}, reported);
    }
    /// An object's members in file order, repeated keys and nulls too.
    [[nodiscard]] std::vector<JsonValue> members() const;
    /// An array's items.
    [[nodiscard]] std::vector<JsonValue> items() const;

    [[nodiscard]] bool boolean(bool fallback) const;
    [[nodiscard]] std::string_view string(std::string_view fallback = {}) const;
    [[nodiscard]] double number(double fallback) const;
    [[nodiscard]] float real(float fallback, float least = std::numeric_limits<float>::lowest()) const;
    /// Accepts `16.0`.
    [[nodiscard]] int integer(int fallback, int least = std::numeric_limits<int>::min()) const;
    /// The value as JSON, with no blanks; empty if absent.
    [[nodiscard]] std::string compact() const { return *this ? document_->compact(index_) : std::string{}; }

    [[nodiscard]] Place place() const { return *this ? document_->place(index_) : Place{}; }
    void error(std::string_view message, Cause cause = Cause::bad_data) const;
    void warning(std::string_view message, Cause cause = Cause::bad_data) const;
    /// The error "KEY must be `wanted`, not VALUE".
    void reject(std::string_view wanted) const;

private:
    JsonValue(const JsonDocument* document, Diagnostics* diagnostics, std::string_view subject, std::uint32_t index)
        : document_{document}, diagnostics_{diagnostics}, subject_{subject}, index_{index} {}

    [[nodiscard]] const JsonDocument::Node& node() const { return document_->nodes[index_]; }
    [[nodiscard]] std::string_view text() const { return document_->text(node().text); }
    [[nodiscard]] JsonValue at(std::uint32_t index) const { return {document_, diagnostics_, subject_, index}; }
    [[nodiscard]] std::vector<JsonValue> children() const;
    [[nodiscard]] bool expect(JsonKind wanted, std::string_view in_words) const;
    [[nodiscard]] std::string describe() const;
    void report(Severity severity, std::string_view message, Cause cause) const;

    const JsonDocument* document_ = nullptr;
    Diagnostics* diagnostics_ = nullptr;
    std::string_view subject_;
    std::uint32_t index_ = 0;
};

}  // namespace kineo::detail
