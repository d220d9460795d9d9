#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "exports.hpp"

// The libc++ that is linked was built without exceptions, and its own would abort.
void* operator new(std::size_t size) {
    void* memory = std::malloc(std::max<std::size_t>(size, 1));
    if (memory == nullptr) throw std::bad_alloc{};
    return memory;
}

// NOLINTNEXTLINE(concurrency-mt-unsafe, *-deprecated-declarations): the module has one thread, and no mallinfo2.
size_t kineo_web_memory_used() { return mallinfo().uordblks; }
