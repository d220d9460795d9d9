#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "kineo/model/diagnostics.hpp"

namespace kineo::cli {

struct CheckedFile {
    std::string path;
    Diagnostics diagnostics;
};

struct CheckReport {
    std::vector<CheckedFile> files;
    std::size_t errors = 0;
    std::size_t warnings = 0;
    bool passed = false;
};

void print_json(const CheckReport& report);

}  // namespace kineo::cli
