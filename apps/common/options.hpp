#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "console.hpp"
#include "source.hpp"

// The pieces of the command line's grammar that commands share.
namespace kineo::cli {

/// For `Option::transform`. Unlike CLI11's own ranges, this refuses NaN and words its complaint for people. It takes
/// decimal numbers only, and strips the leading zeros that CLI11 would take for octal.
[[nodiscard]] CLI::Validator a_number(double low, double high, const std::string& wanted);
[[nodiscard]] CLI::Validator a_time();
[[nodiscard]] CLI::Validator above_zero();
[[nodiscard]] CLI::Validator any_number();

/// Two numbers with `separator` between them.
[[nodiscard]] std::optional<Vec2> two_numbers(const std::string& text, char separator);
[[nodiscard]] Vec2 parse_size(std::string_view option, const std::string& text);

void add_load_options(CLI::App& command, LoadOptions& options, Log& log);
/// Call it once the command has its own options, since it takes `--fps` only if that is free.
void add_grid_options(CLI::App& command, std::optional<ImageGrid>& grid);
void add_state(CLI::App& command, const char* name, std::optional<Properties>& state, const char* help);
/// Parses the command line. Gives the exit status if that ends the program, having printed why.
[[nodiscard]] std::optional<Exit> parse(CLI::App& app, int argc, char** argv);

/// A command that works on one file, with the options for loading it.
CLI::App& add_command(CLI::App& app, Source& source, const char* name, const char* summary, const char* examples);

}  // namespace kineo::cli
