#include "formats/dragonbones/binary_body.hpp"

#include <utility>
#include <vector>

#include "formats/dragonbones/values.hpp"

namespace kineo::detail::dragonbones {
namespace {

std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
    return value;
}

}  // namespace

std::optional<BinaryParts> split_binary(std::string_view bytes) {
    constexpr std::size_t header_start = 12;
    if (bytes.size() < header_start) return std::nullopt;
    const std::size_t length = little_endian(bytes.substr(8, 4));
    bytes.remove_prefix(header_start);
    if (length > bytes.size()) return std::nullopt;
    return BinaryParts{bytes.substr(0, length), bytes.substr(length)};
}

std::size_t position_of(JsonValue value) {
    const int position = whole_of(value);
    return position < 0 ? std::size_t{1} << 31 : static_cast<std::size_t>(position);
}

BinaryBody::BinaryBody(std::string_view bytes, JsonValue header) : item_{header} {
    const std::vector<JsonValue> offsets = header.required("offset").items();
    for (std::size_t i = 0; i < arrays_.size() && 2 * i + 1 < offsets.size(); ++i) {
        const std::size_t start = position_of(offsets[2 * i]);
        const std::size_t length = position_of(offsets[2 * i + 1]);
        if (start <= bytes.size() && length <= bytes.size() - start) {
            arrays_[i] = bytes.substr(start, length);
        } else if (length > 0 && std::exchange(ok_, false)) {
            offsets[2 * i].error(concat("the file is cut short: an array of ", length, " bytes at ", start,
                                        " does not fit in its body of ", bytes.size()));
        }
    }
    if (arrays_.back().empty()) arrays_.back() = arrays_.front();
}

std::uint32_t BinaryBody::element(Array array, std::size_t at, std::size_t size) {
    static constexpr std::array<std::string_view, 7> names{"integers", "floats", "key integers", "key floats",
                                                           "keys",     "tracks", "colours"};
    const auto which = static_cast<std::size_t>(array);
    const std::size_t length = arrays_[which].size() / size;
    if (at < length) return little_endian(arrays_[which].substr(at * size, size));
    if (std::exchange(ok_, false)) {
        item_.error(concat("it needs element ", at, " of the body's ", names[which], ", which has ", length));
    }
    return 0;
}

}  // namespace kineo::detail::dragonbones
