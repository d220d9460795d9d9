#pragma once

#if defined(__MINGW32__) && !defined(__clang__)
#include <cxxabi.h>
#endif

namespace kineo::detail {

/// This thread's own `T`, until the thread ends. Each use names a `User` of its own, to get an object of its own.
template <class T, class User = T>
T& thread_scratch() {
#if defined(__MINGW32__) && !defined(__clang__)
    // GCC there frees a thread's variables before it runs their destructors, so the object is on the heap.
    thread_local T* const value = [] {
        T* made = new T;
        abi::__cxa_thread_atexit([](void* object) { delete static_cast<T*>(object); }, made, nullptr);
        return made;
    }();
    return *value;
#else
    thread_local T value;
    return value;
#endif
}

}  // namespace kineo::detail
