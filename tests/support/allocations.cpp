#include "support/allocations.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t calls_to_new = 0;
thread_local std::ptrdiff_t bytes_held = 0;

// An alignment of 0 is that of `malloc`. Windows keeps other blocks apart.
#ifdef _WIN32
void* get_block(std::size_t size, std::size_t unit) { return unit == 0 ? malloc(size) : _aligned_malloc(size, unit); }
void free_block(void* block, std::size_t unit) { unit == 0 ? free(block) : _aligned_free(block); }
std::size_t block_size(void* block, std::size_t unit) {
    // Unlike `_aligned_msize`, this works in msvcrt.dll: the plain block's address is just before the aligned one.
    return _msize(unit == 0 ? block : static_cast<void**>(block)[-1]);
}
#else
void* get_block(std::size_t size, std::size_t unit) {
    return unit == 0 ? std::malloc(size) : std::aligned_alloc(unit, (size / unit + 1) * unit);
}
void free_block(void* block, std::size_t /*unit*/) { std::free(block); }
std::size_t block_size(void* block, std::size_t /*unit*/) { return malloc_usable_size(block); }
#endif

void* counted(std::size_t size, std::size_t unit = 0) {
    ++calls_to_new;
    void* memory = get_block(size == 0 ? 1 : size, unit);
    if (memory != nullptr) bytes_held += static_cast<std::ptrdiff_t>(block_size(memory, unit));
    return memory;
}

void free_counted(void* memory, std::align_val_t alignment = {}) {
    const auto unit = static_cast<std::size_t>(alignment);
    if (memory != nullptr) bytes_held -= static_cast<std::ptrdiff_t>(block_size(memory, unit));
    free_block(memory, unit);
}

}  // namespace

std::size_t kineo::test::allocations() { return calls_to_new; }
std::ptrdiff_t kineo::test::bytes_in_use() { return bytes_held; }

void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return counted(size); }

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept { free_counted(memory); }
void operator delete(void* memory, std::size_t) noexcept { free_counted(memory); }

void* operator new(std::size_t size, std::align_val_t alignment) {
    if (void* memory = counted(size, static_cast<std::size_t>(alignment))) return memory;
    throw std::bad_alloc{};
}

void operator delete(void* memory, std::align_val_t unit) noexcept { free_counted(memory, unit); }
void operator delete(void* memory, std::size_t, std::align_val_t unit) noexcept { free_counted(memory, unit); }
