#include "console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace kineo::cli {

void print(const Diagnostics& diagnostics) { fmt::print(stderr, "{}", to_string(diagnostics)); }

void print_message(std::string_view file, std::string_view kind, std::string_view message) {
    fmt::print(stderr, "{}: {}: {}\n", printable(file), kind, printable_lines(message));
}

void fail(std::string_view file, std::string_view message) {
    print_message(file, "error", message);
    throw Failure{};
}

void fail_usage(std::string_view message) {
    print_message("kineo", "error", message);
    throw Failure{Exit::bad_usage};
}

void require(const Result<void>& result) {
    print(result.diagnostics());
    if (!result) throw Failure{};
}

bool has_cause(const Diagnostics& diagnostics, Cause cause) {
    return std::ranges::any_of(diagnostics, [&](const Diagnostic& d) { return d.cause == cause; });
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printable_lines(std::string_view text) {
    std::string shown;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
        shown += printable(text.substr(0, end)) + '\n';
    }
    return shown + printable(text);
}

ProgressBar::ProgressBar(std::size_t total) : total_{total}, enabled_{total > 1 && isatty(fileno(stderr)) != 0} {}

void ProgressBar::step() {
    constexpr std::size_t width = 30;
    const std::size_t percent = 100 * ++done_ / total_;
    if (!enabled_ || (shown_length_ > 0 && percent == shown_percent_)) return;
    const std::string line =
        fmt::format("[{:<{}}] {:3}%  {}/{}", std::string(width * done_ / total_, '#'), width, percent, done_, total_);
    fmt::print(stderr, "\r{}", line);
    shown_percent_ = percent;
    shown_length_ = static_cast<int>(line.size());
}

void ProgressBar::hide() {
    // With spaces, because Windows' older console shows an escape sequence as text.
    if (shown_length_ > 0) std::fprintf(stderr, "\r%*s\r", std::exchange(shown_length_, 0), "");
}

}  // namespace kineo::cli
