#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "kineo/model/diagnostics.hpp"

namespace kineo::cli {

enum class Exit : std::uint8_t { done, bad_input, bad_usage };

/// Thrown to end the command, after the reason has been printed.
struct Failure {
    Exit status = Exit::bad_input;
};

/// To standard error.
void print(const Diagnostics& diagnostics);

/// A line to standard error: `FILE: KIND: MESSAGE`, made printable.
void print_message(std::string_view file, std::string_view kind, std::string_view message);
/// Like `printable`, but keeps line feeds.
[[nodiscard]] std::string printable_lines(std::string_view text);
[[noreturn]] void fail(std::string_view file, std::string_view message);
[[noreturn]] void fail_usage(std::string_view message);

/// Prints a result's diagnostics, and fails unless it succeeded.
template <class T>
    requires(!std::is_void_v<T>)
T require(Result<T> result) {
    print(result.diagnostics());
    if (!result) throw Failure{};
    return *std::move(result);
}

void require(const Result<void>& result);

[[nodiscard]] bool has_cause(const Diagnostics& diagnostics, Cause cause);

/// "1 clip", "2 clips".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
/// A progress bar on standard error, shown only if that is a terminal.
class ProgressBar {
public:
    explicit ProgressBar(std::size_t total);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { hide(); }

    void step();
    /// Clears the line until the next step.
    void hide();

private:
    std::size_t total_;
    std::size_t done_ = 0;
    std::size_t shown_percent_ = 0;
    bool enabled_;
    int shown_length_ = 0;
};

}  // namespace kineo::cli
