#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include "capi/call.hpp"

namespace kineo::capi {

/// What a handle stands for. Each kind has a `noun`, for messages.
struct Object {
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;
};

/// A handle is a slot's index and generation in one table, so checking one never reads a destroyed object.
[[nodiscard]] void* add_object(std::unique_ptr<Object> object);
/// Null unless the handle is live. It takes no lock.
[[nodiscard]] Object* find_object(const void* handle) noexcept;
[[noreturn]] void reject_handle(const void* handle, std::string_view noun);

template <class T>
T& object(const void* handle) {
    T* found = dynamic_cast<T*>(find_object(handle));
    if (found == nullptr) reject_handle(handle, T::noun);
    return *found;
}

template <class T, class Handle, class... Arguments>
void create(Handle& handle, Arguments&&... arguments) {
    handle = static_cast<Handle>(add_object(std::make_unique<T>(std::forward<Arguments>(arguments)...)));
}

/// Reports the result's diagnostics, and makes a `T` of its value if it has one.
template <class T, class Handle, class Value>
kineo_status create_from(Handle& handle, Result<Value> result) {
    const kineo_status status = report(result.diagnostics());
    if (result) create<T>(handle, *std::move(result));
    return status;
}

}  // namespace kineo::capi
