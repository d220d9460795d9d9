#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kineo/model/geometry.hpp"
#include "model/saved_bytes.hpp"

// A record's layout is written once, as a function that is called with a `FieldWriter` or a `FieldReader`.
namespace kineo::detail {

class FieldWriter {
public:
    explicit FieldWriter(ByteWriter& out) : out_{&out} {}

    void operator()(const auto&... values) const { (put(values), ...); }
    template <class Enum>
    void choice(Enum value, Enum /*last*/) const {
        out_->put(static_cast<std::uint8_t>(value));
    }
    /// A value that is the default takes one byte.
    template <class T>
    void unless_default(const T& value, const auto& fields) const {
        put(value != T{});
        if (value != T{}) fields(value);
    }
    void optional(const auto& value, const auto& fields) const {
        put(value.has_value());
        if (value) fields(*value);
    }
    void list(const auto& items, const auto& fields) const {
        put(static_cast<std::uint32_t>(items.size()));
        for (const auto& item : items) fields(item);
    }

private:
    void put(const auto& value) const { out_->put(value); }
    void put(const Vec2& value) const { (*this)(value.x, value.y); }
    void put(const std::array<float, 4>& values) const { (*this)(values[0], values[1], values[2], values[3]); }

    ByteWriter* out_;
};

/// Fills in values that start as their defaults. A list grows only as its items are read.
class FieldReader {
public:
    explicit FieldReader(ByteReader& in) : in_{&in} {}

    void operator()(auto&... values) const { (get(values), ...); }
    template <class Enum>
    void choice(Enum& value, Enum last) const {
        value = Enum{in_->get_byte(static_cast<std::uint8_t>(last))};
    }
    void unless_default(auto& value, const auto& fields) const {
        if (get_flag()) fields(value);
    }
    template <class T>
    void optional(std::optional<T>& value, const auto& fields) const {
        if (get_flag()) fields(value.emplace());
    }
    void list(auto& items, const auto& fields) const {
        for (auto left = in_->get<std::uint32_t>(); left > 0 && in_->ok(); --left) fields(items.emplace_back());
    }

private:
    [[nodiscard]] bool get_flag() const { return in_->get_byte(1) == 1; }
    template <class T>
    void get(T& value) const {
        value = in_->get<T>();
    }
    void get(bool& value) const { value = get_flag(); }
    void get(std::string& text) const { text = in_->get_text(); }
    void get(Vec2& value) const { (*this)(value.x, value.y); }
    void get(std::array<float, 4>& values) const { (*this)(values[0], values[1], values[2], values[3]); }

    ByteReader* in_;
};

/// Writes what many sprites share as a number, counted from 0. The thing itself follows its first use.
template <class Key>
class SharedWriter {
public:
    /// True if the caller must now write the thing.
    [[nodiscard]] bool put_number(ByteWriter& out, const Key& key) {
        const auto [entry, is_new] = numbers_.try_emplace(key, static_cast<std::uint32_t>(numbers_.size()));
        out.put(entry->second);
        return is_new;
    }

private:
    std::map<Key, std::uint32_t> numbers_;
};

template <class T>
class SharedReader {
public:
    /// Calls `read` for a thing's first use. The result is valid until the next call.
    [[nodiscard]] T& get(ByteReader& in, const auto& read) {
        const auto number = in.get<std::uint32_t>();
        if (number > things_.size()) in.fail("is damaged");
        return number < things_.size() ? things_[number] : things_.emplace_back(read());
    }

private:
    std::vector<T> things_;
};

}  // namespace kineo::detail
