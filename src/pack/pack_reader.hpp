#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include "model/saved_bytes.hpp"
#include "pack/layout.hpp"
#include "pack/members.hpp"

namespace kineo::detail {

/// Reads what `PackWriter` writes, from aligned bytes. A span is left pointing into them.
class PackReader {
public:
    ByteReader in;

    explicit PackReader(std::span<const std::byte> bytes) : in{bytes, "pack"}, size_{bytes.size()} {}

    void operator()(auto&... values) { (get(values), ...); }

    template <class T>
    [[nodiscard]] T read() {
        T value{};
        get(value);
        return value;
    }

    /// Reads a count, and calls `read_one` that many times or until there is an error.
    void repeat(const auto& read_one) {
        for (auto count = read<std::uint32_t>(); count > 0 && in.ok(); --count) read_one();
    }

    [[nodiscard]] std::size_t position() const { return size_ - in.remaining(); }

private:
    template <class T>
    void get(T& value) {
        if constexpr (StoredStruct<T>) {
            with_members(value, *this);
        } else if constexpr (std::is_enum_v<T> && sizeof(T) == 1) {
            value = static_cast<T>(in.get_byte(static_cast<std::uint8_t>(last_of(T{}))));
        } else {
            static_assert(std::is_scalar_v<T> || std::is_same_v<T, Flicks>);
            value = in.get<T>();
        }
    }

    template <class T>
    void get(KeyframeCurve<T>& curve) {
        (*this)(curve.times, curve.eases, curve.values);
        curve.channels = read<std::uint32_t>();
    }

    void get(bool& flag) { flag = in.get_byte(1) != 0; }
    void get(std::string& text) { text = in.get_text(); }
    void get(Duration& time) { time = in.get<Flicks>(); }
    void get(Ease& ease) { ease = get_ease(in); }
    void get(Place& /*place*/) {}

    template <class T, std::size_t size>
    void get(std::array<T, size>& items) {
        for (T& item : items) get(item);
    }

    /// Appends. The count is not trusted to say how much memory to take.
    template <class T>
    void get(std::vector<T>& items) {
        auto count = read<std::uint32_t>();
        items.reserve(items.size() + std::min<std::size_t>(count, 4 * in.remaining() / sizeof(T)));
        for (; count > 0 && in.ok(); --count) get(items.emplace_back());
    }

    template <class T>
    void get(std::optional<T>& item) {
        if (read<bool>()) item = read<T>();
    }

    void get(std::optional<Duration>& time) {
        if (read<bool>()) time = read<Flicks>();
    }

    template <class T>
    void get(std::shared_ptr<const T>& item) {
        if (read<bool>()) item = std::make_shared<const T>(read<T>());
    }

    template <class... Kinds>
    void get(std::variant<Kinds...>& item) {
        int kind = in.get_byte(sizeof...(Kinds) - 1);
        ((kind-- == 0 ? get(item.template emplace<Kinds>()) : void()), ...);
    }

    template <class T>
    void get(std::span<const T>& items) {
        const auto count = read<std::uint32_t>();
        items = {};
        if (count == 0) return;
        in.take((pack_alignment - position() % pack_alignment) % pack_alignment);
        const std::span<const std::byte> bytes = in.take(std::uint64_t{count} * sizeof(T));
        if (!in.ok()) return;
        items = {reinterpret_cast<const T*>(bytes.data()), count};

        unsigned flags = 0;
        const auto add_flag = [&]<class Scalar>(const Scalar& scalar) {
            if constexpr (std::is_same_v<Scalar, bool>) flags |= *reinterpret_cast<const unsigned char*>(&scalar);
        };
        for (const T& item : items) for_each_scalar(item, add_flag);
        if (flags > 1) in.fail("has a flag that is neither 0 nor 1");
    }

    std::size_t size_;
};

}  // namespace kineo::detail
