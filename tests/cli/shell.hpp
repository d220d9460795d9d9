#pragma once

#include <string>

#ifndef _WIN32
#include <sys/wait.h>
#endif

namespace kineo::test {

/// Runs a program in `folder`, with its outputs in the files `.out` and `.err` there, and returns its exit status. Both
/// texts are as typed in a POSIX shell, of which only the quotes work on Windows.
int run_in(const std::string& folder, const std::string& program, const std::string& arguments);

}  // namespace kineo::test
