#include "support/allocations.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t calls_to_new = 0;
thread_local std::ptrdiff_t bytes_held = 0;

void* counted(void* memory) {
    ++calls_to_new;
    bytes_held += static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
    return memory;
}

void free_counted(void* memory) {
    bytes_held -= static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
    std::free(memory);
}

}  // namespace

std::size_t kineo::test::allocations() { return calls_to_new; }
std::ptrdiff_t kineo::test::bytes_in_use() { return bytes_held; }

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return counted(std::malloc(size == 0 ? 1 : size));
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept { free_counted(memory); }
void operator delete(void* memory, std::size_t) noexcept { free_counted(memory); }

void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
    if (void* memory = std::aligned_alloc(unit, (size / unit + 1) * unit)) return counted(memory);
    throw std::bad_alloc{};
}

void operator delete(void* memory, std::align_val_t) noexcept { free_counted(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { free_counted(memory); }
