#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {

/// Whether a diagnostic made its operation fail.
enum class Severity : std::uint8_t {
    warning,  ///< Something was ignored or repaired.
    error,    ///< The input was refused.
};

/// The kinds of problem that a program may want to handle separately.
enum class Cause : std::uint8_t {
    bad_data,
    unknown_format,
    file_access,
    over_limit,
    left_out,  ///< A warning that something in the file is not in what was loaded.
};

/// A location in an input file.
struct Place {
    std::string file{};
    int line = 0;        ///< From 1; 0 if unknown.
    std::string path{};  ///< Within JSON, such as `$.animations[2].speed`; else empty.
};

/// One error or warning.
struct Diagnostic {
    Severity severity = Severity::error;
    Place place{};
    std::string message{};
    Cause cause = Cause::bad_data;
};

/// The errors and warnings of one operation, in order. After 200 of one severity, a last entry says that there were
/// more.
class Diagnostics {
public:
    void error(Place place, std::string message, Cause cause = Cause::bad_data);
    void warning(Place place, std::string message, Cause cause = Cause::bad_data);
    void add(Diagnostic diagnostic);
    void add(const Diagnostics& others);

    [[nodiscard]] bool has_errors() const { return errors_ > 0; }
    [[nodiscard]] std::size_t count(Severity severity) const {
        return severity == Severity::error ? errors_ : warnings_;
    }

    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] const Diagnostic& operator[](std::size_t index) const { return entries_[index]; }
    [[nodiscard]] auto begin() const { return entries_.begin(); }
    [[nodiscard]] auto end() const { return entries_.end(); }

private:
    std::vector<Diagnostic> entries_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
};

/// Makes text safe to show on a terminal. Control characters, characters that reorder text, and bytes that are not
/// UTF-8 are escaped, as in `\x1b` or `\u202e`.
[[nodiscard]] std::string printable(std::string_view text);

/// Formats it as a compiler would: `hero.achx:41: error: FrameLength "fast" is not a number`. The result is
/// `printable`.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);
/// Formats each on a line of its own.
[[nodiscard]] std::string to_string(const Diagnostics& diagnostics);

/// A value with any warnings, or the errors that explain why there is none.
template <class T>
class [[nodiscard]] Result {
public:
    /// The value is dropped if `diagnostics` has an error.
    Result(T value, Diagnostics diagnostics = {}) : diagnostics_{std::move(diagnostics)} {
        if (!diagnostics_.has_errors()) value_.emplace(std::move(value));
    }
    Result(Diagnostics failure) : diagnostics_{std::move(failure)} { assert(diagnostics_.has_errors()); }
    Result(Diagnostic failure) { diagnostics_.add(std::move(failure)); }

    explicit operator bool() const { return value_.has_value(); }
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

    // NOLINTBEGIN(bugprone-unchecked-optional-access): as with std::optional, the caller checks first.
    const T& operator*() const& { return *value_; }
    T& operator*() & { return *value_; }
    T operator*() && { return *std::move(value_); }
    const T* operator->() const { return &*value_; }
    T* operator->() { return &*value_; }
    // NOLINTEND(bugprone-unchecked-optional-access)

private:
    std::optional<T> value_;
    Diagnostics diagnostics_;
};

/// The outcome of an operation that gives nothing back: true unless it has an error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result(Diagnostics diagnostics = {}) : diagnostics_{std::move(diagnostics)} {}
    Result(Diagnostic failure) { diagnostics_.add(std::move(failure)); }

    explicit operator bool() const { return !diagnostics_.has_errors(); }
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    Diagnostics diagnostics_;
};

}  // namespace kineo
