#pragma once

#include <simdjson.h>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <limits>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/io/files.hpp"
#include "parse/input.hpp"

// A cursor over simdjson's tree, for exports of several megabytes. A value's path is built only when a message needs
// it.
namespace kineo::detail::fast_json {

class Parser;

/// A view of one value. It must not outlive the value that it came from. A getter reports a value of the wrong type
/// and gives its fallback, so a reader goes on without checking; on an absent value it reports nothing.
class Value {
public:
    class Children;

    /// Absent.
    Value() = default;

    explicit operator bool() const { return kind_ != JsonKind::absent; }
    [[nodiscard]] JsonKind kind() const { return kind_; }
    [[nodiscard]] std::string_view key() const { return key_; }
    /// Whether it is the member with this key. Always inlined, so that a literal takes a few instructions.
    [[nodiscard, gnu::always_inline]] bool is(std::string_view key) const {
        return key_.size() == key.size() && std::memcmp(key_.data(), key.data(), key.size()) == 0;
    }
    /// The same for a key that has two spellings.
    [[nodiscard, gnu::always_inline]] bool is(std::string_view key, std::string_view other_key) const {
        return is(key) || is(other_key);
    }

    /// An object's members, in file order and without the nulls.
    [[nodiscard]] Children members() const;
    /// An array's items, likewise.
    [[nodiscard]] Children items() const;
    /// The first member with either key; absent if there is none.
    [[nodiscard]] Value find(std::string_view key, std::string_view other_key) const;
    [[nodiscard]] Value operator[](std::string_view key) const { return find(key, key); }
    /// The same, with an error if there is none.
    [[nodiscard]] Value require(std::string_view key, std::string_view other_key) const;
    [[nodiscard]] Value require(std::string_view key) const { return require(key, key); }
    /// An array's length, to reserve memory by: it stops at 2^24 - 1. 0 for any other value.
    [[nodiscard]] std::size_t size_hint() const;

    [[nodiscard]] std::string_view string(std::string_view fallback = "") const {
        return expect(JsonKind::string, "a string") ? text_ : fallback;
    }
    [[nodiscard]] double number(double fallback = 0) const {
        return expect(JsonKind::number, "a number") ? number_ : fallback;
    }
    [[nodiscard]] float real(float fallback = 0) const {
        const double value = number(fallback);
        if (fits_a_float(value)) return static_cast<float>(value);
        reject("a smaller number");
        return fallback;
    }
    /// Accepts `16.0`.
    [[nodiscard]] int integer(int fallback = 0, int least = std::numeric_limits<int>::min()) const {
        const double value = number(fallback);
        const bool in_range = value >= least && value <= std::numeric_limits<int>::max();
        if (in_range && static_cast<int>(value) == value) return static_cast<int>(value);
        reject_integer(least);
        return fallback;
    }
    [[nodiscard]] bool boolean(bool fallback = false) const;
    /// Reads an array of exactly that many numbers; false if it is anything else.
    [[nodiscard]] bool numbers(std::span<float> out) const;
    /// The same for an array of at least that many.
    void first_numbers(std::span<float> out) const;
    /// Reads an array of any number of them, in place of what `out` held.
    void all_numbers(std::vector<float>& out) const;

    void error(std::string_view message) const { report(Severity::error, message); }
    /// Each message is reported once per subject, since it would otherwise repeat on every keyframe.
    void warning(std::string_view message) const { report(Severity::warning, message); }
    /// The error "KEY must be `wanted`, not VALUE".
    void reject(std::string_view wanted) const;
    [[nodiscard]] Place place() const;

private:
    friend Parser;

    [[nodiscard]] bool expect(JsonKind wanted, std::string_view in_words) const {
        if (kind_ != wanted) reject(in_words);
        return kind_ == wanted;
    }
    [[nodiscard]] static bool fits_a_float(double value) {
        return std::abs(value) <= std::numeric_limits<float>::max();
    }
    [[nodiscard]] bool fill(std::span<float> out) const;
    void reject_integer(int least) const;
    void decode(simdjson::dom::element element);
    [[nodiscard]] std::string describe() const;
    void report(Severity severity, std::string_view message) const;

    Parser* parser_ = nullptr;
    const Value* parent_ = nullptr;
    std::string_view key_;
    std::uint32_t position_ = 0;
    JsonKind kind_ = JsonKind::absent;
    double number_ = 0;
    std::string_view text_;
    simdjson::dom::element element_;
};

/// For one range-for loop. Each child is valid until the next.
class Value::Children {
public:
    struct Iterator {
        Children* children;

        const Value& operator*() const { return children->child_; }
        void operator++() const { children->advance(); }
        bool operator==(std::default_sentinel_t /*end*/) const { return !children->child_; }
    };

    Children() = default;
    /// `parent` is an object or an array.
    explicit Children(const Value& parent);

    [[nodiscard]] Iterator begin() { return {this}; }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }

private:
    void advance();

    Value child_;
    // One pair of the two is in use, as `keyed_` says.
    simdjson::dom::object::iterator member_;
    simdjson::dom::object::iterator members_end_;
    simdjson::dom::array::iterator item_;
    simdjson::dom::array::iterator items_end_;
    std::uint32_t passed_ = 0;
    bool keyed_ = false;
};

/// Parses the files of an export, one after another. Values are valid until it parses the next.
class Parser {
public:
    Parser(const Limits& limits, Diagnostics& diagnostics);

    /// The top-level value; absent, with an error, if there is none.
    [[nodiscard]] Value parse(Input& input);
    [[nodiscard]] Value parse_file(std::string_view file, const Files& files);

    /// Messages start with this subject, as in `symbol "arm": `, until it is left or the next file is parsed. `noun`
    /// is a literal.
    void enter(std::string_view noun, std::string_view name);
    void leave();

private:
    friend Value;

    const Limits& limits_;
    Diagnostics& diagnostics_;
    simdjson::dom::parser json_parser_;
    std::string file_;
    std::string_view subject_noun_;
    std::string subject_name_;
    std::set<std::string, std::less<>> warned_of_;
};

/// Whether the text opens an object that has one of these keys at its top level. It parses nothing and stops at the
/// first, so the text may be broken or cut short.
[[nodiscard]] bool has_top_level_key(std::string_view text, std::span<const std::string_view> keys);

}  // namespace kineo::detail::fast_json
