#pragma once

namespace kineo::detail {

// This thread's own `T`, until the thread ends. Each use names a `User` of its own, to get an object of its own.

#if defined(__MINGW32__) && !defined(__clang__)

void at_thread_exit(void (*function)(void*), void* argument);

/// GCC there frees a thread's variables before it runs their destructors, so the object is on the heap.
template <class T, class User = T>
T& thread_scratch() {
    thread_local T* const value = [] {
        T* made = new T;
        at_thread_exit([](void* object) { delete static_cast<T*>(object); }, made);
        return made;
    }();
    return *value;
}

#else

template <class T, class User = T>
T& thread_scratch() {
    thread_local T value;
    return value;
}

#endif

}  // namespace kineo::detail
