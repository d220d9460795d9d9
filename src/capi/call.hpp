#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "kineo/kineo.h"
#include "kineo/model/diagnostics.hpp"

// What every function of kineo.h does: check its arguments, catch exceptions, and leave this thread's diagnostics.
// A caller's mistake is thrown, to be caught by `guard`. A failure that a correct game meets each tick is returned.
namespace kineo::capi {

/// Each of these replaces this thread's diagnostics, and returns their status.
kineo_status fail(kineo_status status, std::string message);
kineo_status report(const Diagnostics& diagnostics);
/// For a look-up, whose errors are all `KINEO_NOT_FOUND`.
kineo_status report_not_found(const Diagnostics& diagnostics);
/// `there is no clip "Wlak"`.
kineo_status not_found(std::string_view what, std::string_view name);
void clear_report() noexcept;
kineo_status report_current_exception() noexcept;

[[noreturn]] void reject(kineo_status status, std::string message);
[[noreturn]] void reject_argument(const char* name, const char* problem);

/// `body` returns a status, or nothing if it can only succeed or throw.
template <class Body>
kineo_status guard(Body body) noexcept {
    clear_report();
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return KINEO_OK;
        } else {
            return body();
        }
    } catch (...) {
        return report_current_exception();
    }
}

template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr) reject_argument(name, "is null");
    return *pointer;
}

/// A result, which stays zero if the call fails.
template <class T>
T& output(T* pointer, const char* name) {
    return required(pointer, name) = T{};
}

inline std::string_view text(const char* pointer, const char* name) { return &required(pointer, name); }
inline std::string_view text_or_empty(const char* pointer) { return pointer != nullptr ? pointer : ""; }

template <class T>
std::span<T> array(T* first, std::size_t count, const char* name) {
    return {count > 0 ? &required(first, name) : nullptr, count};
}

inline std::span<const std::byte> byte_array(const void* bytes, std::size_t length) {
    return array(static_cast<const std::byte*>(bytes), length, "bytes");
}
inline std::string_view byte_text(const void* bytes, std::size_t length) {
    return {array(static_cast<const char*>(bytes), length, "bytes").data(), length};
}

/// One of a C++ enum's values, which the C constants number alike.
template <class Enum>
Enum enumerator(std::int32_t value, Enum last, const char* name) {
    if (value < 0 || value > static_cast<std::int32_t>(last)) reject_argument(name, "is not one of its constants");
    return static_cast<Enum>(value);
}

/// An array that is given to the caller.
template <class T>
class Lent {
public:
    Lent(const T** first, std::size_t* count, const char* name)
        : first_{&output(first, name)}, count_{&output(count, "count")} {}

    void set(std::span<const T> values) const {
        *first_ = values.data();
        *count_ = values.size();
    }

private:
    const T** first_;
    std::size_t* count_;
};

/// The `size` that starts a struct that can grow.
std::size_t checked_size(const void* sized, const char* name);
void read_sized(void* ours, std::size_t our_size, const void* theirs, const char* name);

/// A struct of any release. Members that it lacks keep their defaults, and those that this release lacks must be 0.
template <class T>
T read_sized(const T* theirs, const char* name, T defaults = {}) {
    if (theirs != nullptr) read_sized(&defaults, sizeof defaults, theirs, name);
    return defaults;
}

/// Fills a struct of any release, but for its `size`. Members that this release lacks become 0.
template <class T>
void write_sized(T* theirs, const char* name, T value) {
    const std::size_t size = checked_size(theirs, name);
    value.size = static_cast<std::uint32_t>(size);
    std::memset(static_cast<void*>(theirs), 0, size);
    std::memcpy(static_cast<void*>(theirs), &value, std::min(size, sizeof value));
}

}  // namespace kineo::capi
