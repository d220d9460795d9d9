#pragma once

#include "kineo/io/memory_files.hpp"

namespace kineo::test {
using kineo::MemoryFiles;
}
