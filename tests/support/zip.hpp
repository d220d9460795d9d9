#pragma once

#include <zlib.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kineo::test {

struct ZipEntry {
    std::string name;
    std::string bytes;
    std::optional<std::uint32_t> stated_size{};  ///< For a damaged archive.
};

/// A zip archive of deflated entries. Unlike a zip library, it writes any name and any size.
inline std::string zip_of(const std::vector<ZipEntry>& entries) {
    const auto number = [](std::size_t value, int bytes) {
        std::string text;
        for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
        return text;
    };
    std::string files;
    std::string directory;
    for (const auto& [name, bytes, stated_size] : entries) {
        const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
        uLongf length = compressBound(bytes.size());
        std::string packed(length, '\0');
        compress(reinterpret_cast<Bytef*>(packed.data()), &length, data, bytes.size());
        packed = packed.substr(2, length - 6);  // Without zlib's header and checksum.

        const std::string fields = number(20, 2) + number(0x800, 2) + number(8, 2) + number(0, 4) +
                                   number(crc32_z(0, data, bytes.size()), 4) + number(packed.size(), 4) +
                                   number(stated_size.value_or(bytes.size()), 4) + number(name.size(), 2) +
                                   number(0, 2);
        directory.append("PK\1\2").append(number(20, 2)).append(fields).append(10, '\0');
        directory.append(number(files.size(), 4)).append(name);
        files.append("PK\3\4").append(fields).append(name).append(packed);
    }
    return files + directory + "PK\5\6" + number(0, 4) + number(entries.size(), 2) + number(entries.size(), 2) +
           number(directory.size(), 4) + number(files.size(), 4) + number(0, 2);
}

}  // namespace kineo::test
