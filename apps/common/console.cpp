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

void fail(std::string_view file, std::string_view message) {
    fmt::print(stderr, "{}: error: {}\n", file, message);
    throw Failure{};
}

void fail_usage(std::string_view message) {
    fmt::print(stderr, "kineo: error: {}\n", message);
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

std::string printable(std::string_view text) {
    std::string shown;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        shown += byte < 0x20 || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string{c};
    }
    return shown;
}

ProgressBar::ProgressBar(std::size_t total) : total_{total}, enabled_{total > 1 && isatty(fileno(stderr)) != 0} {}

void ProgressBar::step() {
    constexpr std::size_t width = 30;
    const std::size_t percent = 100 * ++done_ / total_;
    if (!enabled_ || (visible_ && percent == shown_percent_)) return;
    fmt::print(stderr, "\r[{:<{}}] {:3}%  {}/{}", std::string(width * done_ / total_, '#'), width, percent, done_,
               total_);
    shown_percent_ = percent;
    visible_ = true;
}

void ProgressBar::hide() {
    if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace kineo::cli
