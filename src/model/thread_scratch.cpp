#include "kineo/model/thread_scratch.hpp"

#if defined(__MINGW32__) && !defined(__clang__)
#include <cxxabi.h>

namespace kineo::detail {

void at_thread_exit(void (*function)(void*), void* argument) { abi::__cxa_thread_atexit(function, argument, nullptr); }

}  // namespace kineo::detail
#endif
