#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#ifndef _WIN32
#include <unistd.h>
#endif

#include "command_line.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "paths.hpp"

namespace kineo::cli {
namespace {

/// A path if the viewer is beside this program; else a bare name, to look for on the PATH.
std::string find_viewer(const char* self) {
    namespace fs = std::filesystem;
    constexpr const char* name = "kineo-view";
    std::error_code error;
    fs::path program = fs::canonical("/proc/self/exe", error);
    if (error) program = fs::canonical(native(self), error);
    if (error) return name;
    const fs::path beside = (program.parent_path() / name).replace_extension(program.extension());
    return fs::exists(beside, error) ? to_utf8(beside) : name;
}

}  // namespace

void view(const char* self, std::span<char* const> arguments) {
    std::string viewer = find_viewer(self);
#ifdef _WIN32
    std::vector<std::string> words{viewer};
    words.insert(words.end(), arguments.begin(), arguments.end());
    if (const int status = run_program(words); status != -1) throw Failure{static_cast<Exit>(status)};
#else
    std::vector<char*> command_line{viewer.data()};
    command_line.insert(command_line.end(), arguments.begin(), arguments.end());
    command_line.push_back(nullptr);
    execvp(viewer.c_str(), command_line.data());
#endif

    const std::error_code error{errno, std::generic_category()};
    if (error != std::errc::no_such_file_or_directory)
        fail("kineo", fmt::format("cannot start {}: {}", viewer, error.message()));
    fail("kineo", "kineo-view is neither beside kineo nor on the PATH; it is built with -DKINEO_BUILD_VIEWER=ON, which "
                  "needs SDL2 and Dear ImGui");
}

}  // namespace kineo::cli
