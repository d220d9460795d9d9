#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/ease.hpp"
#include "model/text.hpp"

// The bytes of every `save` and `restore`. They start with a version, counted from 1. Numbers are in the machine's byte
// order, and a text or a block is a 32-bit length and then its bytes.
namespace kineo::detail {

template <class T>
concept Unpadded = std::is_floating_point_v<T> ||
                   (std::has_unique_object_representations_v<T> && !std::is_convertible_v<T, std::string_view>);

struct ByteWriter {
    std::vector<std::byte> bytes;

    void put(const Unpadded auto& value) { append(std::as_bytes(std::span{&value, 1})); }

    void put(std::string_view text) { put_block(std::as_bytes(std::span{text})); }

    void put_block(std::span<const std::byte> block) {
        put(static_cast<std::uint32_t>(block.size()));
        append(block);
    }

    void append(std::span<const std::byte> more) {
        for (const std::byte byte : more) bytes.push_back(byte);
    }
};

/// Keeps the first error, and reads default values after it.
class ByteReader {
public:
    /// `subject` names what was saved, for the error's message.
    ByteReader(std::span<const std::byte> bytes, std::string_view subject) : rest_{bytes}, subject_{subject} {}

    [[nodiscard]] bool ok() const { return !error_; }

    /// `why` ends the sentence "the saved SUBJECT ...".
    void fail(std::string_view why) {
        if (ok()) error_ = {Severity::error, Place{}, concat("the saved ", subject_, " ", why)};
    }

    void check_version(std::uint32_t version, std::uint32_t newest) {
        if (version >= 1 && version <= newest) return;
        fail(concat("has the unknown version ", version, "; this release reads version", newest > 1 ? "s 1 to " : " ",
                    newest));
    }

    /// The first error, if any. Bytes that are left over are one.
    Result<void> finish() {
        if (!rest_.empty()) fail(concat("is damaged: it has ", rest_.size(), " bytes too many"));
        return error_ ? Result<void>{*error_} : Result<void>{};
    }

    template <Unpadded T>
    T get() {
        T value{};
        if (const std::span<const std::byte> bytes = take(sizeof value); ok()) {
            std::memcpy(&value, bytes.data(), sizeof value);
        }
        return value;
    }

    /// A byte that must not be above `max`.
    std::uint8_t get_byte(std::uint8_t max) {
        const auto value = get<std::uint8_t>();
        if (value > max) fail("is damaged");
        return ok() ? value : 0;
    }

    std::span<const std::byte> get_block() { return take(get<std::uint32_t>()); }

    std::string get_text() {
        const std::span<const std::byte> bytes = get_block();
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    std::span<const std::byte> take(std::uint64_t size) {
        if (size > rest_.size()) fail("is cut short");
        const std::span<const std::byte> taken = rest_.first(ok() ? static_cast<std::size_t>(size) : 0);
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

private:
    std::span<const std::byte> rest_;
    std::string_view subject_;
    std::optional<Diagnostic> error_;
};

inline void put_ease(ByteWriter& out, const Ease& ease) {
    out.put(ease.curve());
    out.put(ease.easing());
    if (ease.curve() != Curve::bezier) return;
    for (const float handle : ease.handles()) out.put(handle);
}

[[nodiscard]] inline Ease get_ease(ByteReader& in) {
    const auto curve = static_cast<Curve>(in.get_byte(static_cast<std::uint8_t>(Curve::elastic)));
    const auto easing = static_cast<Easing>(in.get_byte(static_cast<std::uint8_t>(Easing::in_out)));
    if (curve != Curve::bezier) return {curve, easing};
    const std::array handles{in.get<float>(), in.get<float>(), in.get<float>(), in.get<float>()};
    const std::optional<Ease> bezier = Ease::bezier(handles[0], handles[1], handles[2], handles[3]);
    if (!bezier) in.fail("has a damaged ease");
    return bezier.value_or(Ease{});
}

}  // namespace kineo::detail
