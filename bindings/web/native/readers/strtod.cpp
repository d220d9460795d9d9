// In place of the C library's, which nlohmann/json calls, and which would bring in arithmetic on 128-bit floats.
#include <fast_float/fast_float.h>

#include <cstring>

// NOLINTNEXTLINE(readability-identifier-naming): the linker calls this for `strtod`.
extern "C" double __wrap_strtod(const char* text, char** end) {
    double number = 0;
    const char* const rest = fast_float::from_chars(text, text + std::strlen(text), number).ptr;
    if (end != nullptr) *end = const_cast<char*>(rest);
    return number;
}
