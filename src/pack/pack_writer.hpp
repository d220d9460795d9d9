#pragma once

#include <cstring>
#include <memory>
#include <variant>
#include <vector>

#include "model/saved_bytes.hpp"
#include "pack/layout.hpp"
#include "pack/members.hpp"

namespace kineo::detail {

/// Writes values as a pack stores them.
class PackWriter {
public:
    ByteWriter out;

    void operator()(const auto&... values) { (put(values), ...); }

private:
    template <class T>
    void put(const T& value) {
        if constexpr (StoredStruct<T>) {
            with_members(value, *this);
        } else {
            static_assert(std::is_scalar_v<T> || std::is_same_v<T, Flicks>);
            out.put(value);
        }
    }

    template <class T>
    void put(const KeyframeCurve<T>& curve) {
        (*this)(curve.times, curve.eases, curve.values, static_cast<std::uint32_t>(curve.channels));
    }

    void put(const std::string& text) { out.put(text); }
    void put(const Duration& time) { out.put(time.flicks()); }
    void put(const Ease& ease) { put_ease(out, ease); }
    /// A place would make the bytes depend on where the content was.
    void put(const Place& /*place*/) {}

    template <class T, std::size_t size>
    void put(const std::array<T, size>& items) {
        for (const T& item : items) put(item);
    }

    template <class T>
    void put(const std::vector<T>& items) {
        put(static_cast<std::uint32_t>(items.size()));
        for (const T& item : items) put(item);
    }

    template <class T>
    void put(const std::optional<T>& item) {
        put(item.has_value());
        if (item) put(*item);
    }

    template <class T>
    void put(const std::shared_ptr<const T>& item) {
        put(item != nullptr);
        if (item) put(*item);
    }

    template <class... Kinds>
    void put(const std::variant<Kinds...>& item) {
        put(static_cast<std::uint8_t>(item.index()));
        std::visit(*this, item);
    }

    /// As it lies in memory, but with zeros for the padding.
    template <class T>
    void put(const std::span<const T>& items) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= pack_alignment);
        put(static_cast<std::uint32_t>(items.size()));
        if (items.empty()) return;
        const std::size_t start = (out.bytes.size() + pack_alignment - 1) / pack_alignment * pack_alignment;
        out.bytes.resize(start + items.size_bytes());
        const auto copy = [to = &out.bytes[start], from = std::as_bytes(items).data()](const auto& scalar) {
            std::memcpy(to + (reinterpret_cast<const std::byte*>(&scalar) - from), &scalar, sizeof scalar);
        };
        for (const T& item : items) for_each_scalar(item, copy);
    }
};

}  // namespace kineo::detail
