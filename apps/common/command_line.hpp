#pragma once

#include <span>
#include <string>
#include <vector>

namespace kineo::cli {

/// Makes `main`'s arguments UTF-8, and the standard outputs binary, as they are everywhere but on Windows. The new
/// arguments last as long as the object.
class PortableMain {
public:
    PortableMain(int& argc, char**& argv);
    PortableMain(const PortableMain&) = delete;
    PortableMain& operator=(const PortableMain&) = delete;
    ~PortableMain() = default;

private:
    std::vector<std::string> arguments_;
    std::vector<char*> pointers_;
};

#ifdef _WIN32
/// Runs the program that is the first of the UTF-8 `words`, and returns its exit status. -1 sets `errno`.
[[nodiscard]] int run_program(std::span<const std::string> words);
#endif

}  // namespace kineo::cli
