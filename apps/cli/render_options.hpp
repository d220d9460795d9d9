#pragma once

#include "commands.hpp"
#include "options.hpp"

namespace kineo::cli {

void add_render(CLI::App& app, Source& source, RenderArguments& arguments);

}  // namespace kineo::cli
