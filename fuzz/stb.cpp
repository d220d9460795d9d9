// Takes the place of the system's stb_image, which neither the sanitizers nor the fuzzer can see into.

#include <cstdlib>
#include <cstring>

namespace {

/// Different each time, so that a picture with pixels left unwritten does not decode the same twice.
void* allocate_dirty(std::size_t bytes) {
    static unsigned char dirt = 0;
    void* memory = std::malloc(bytes);
    return memory == nullptr ? nullptr : std::memset(memory, dirt += 37, bytes);
}

}  // namespace

#define STBI_MALLOC allocate_dirty
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
