#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Saved playback is numbers in the machine's byte order, and texts: each a 32-bit length and its bytes.
namespace kineo::detail {

template <class T>
concept Unpadded = std::is_floating_point_v<T> ||
                   (std::has_unique_object_representations_v<T> && !std::is_convertible_v<T, std::string_view>);

struct ByteWriter {
    std::vector<std::byte> bytes;

    void put(const Unpadded auto& value) { append(std::as_bytes(std::span{&value, 1})); }

    void put(std::string_view text) {
        put(static_cast<std::uint32_t>(text.size()));
        append(std::as_bytes(std::span{text}));
    }

    void append(std::span<const std::byte> more) {
        for (const std::byte byte : more) bytes.push_back(byte);
    }
};

/// Gives defaults once it has met something wrong.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : rest_{bytes} {}

    [[nodiscard]] bool sound() const { return sound_; }
    [[nodiscard]] std::size_t left() const { return rest_.size(); }

    template <Unpadded T>
    T get() {
        T value{};
        if (const std::span<const std::byte> bytes = take(sizeof value); sound_) {
            std::memcpy(&value, bytes.data(), sizeof value);
        }
        return value;
    }

    std::uint8_t up_to(std::uint8_t most) {
        const auto value = get<std::uint8_t>();
        sound_ = sound_ && value <= most;
        return sound_ ? value : 0;
    }

    std::string text() {
        const std::span<const std::byte> bytes = take(get<std::uint32_t>());
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

private:
    std::span<const std::byte> take(std::size_t size) {
        sound_ = sound_ && size <= rest_.size();
        const std::span<const std::byte> taken = rest_.first(sound_ ? size : 0);
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    std::span<const std::byte> rest_;
    bool sound_ = true;
};

}  // namespace kineo::detail
