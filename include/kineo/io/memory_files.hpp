#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/io/files.hpp"

namespace kineo {

/// Files that are held in memory: built into the program, downloaded, or made by a test. Pass it as
/// `LoadOptions::files` and to the renderer.
///
/// Letter case counts, and a folder exists while a file is in it. Do not change it while another thread reads it.
class MemoryFiles final : public Files {
public:
    /// Replaces any file at that path, which a `Library` then reloads.
    void add(std::string_view path, std::string bytes);
    /// Returns false if there is no such file.
    bool remove(std::string_view path);

    [[nodiscard]] Kind kind(std::string_view path) const override;
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;
    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override;
    [[nodiscard]] std::optional<std::uint64_t> stamp(std::string_view path) const override;

private:
    struct File {
        std::uint64_t hash = 0;
        std::string bytes{};
    };

    std::map<std::string, File, std::less<>> files_;
};

}  // namespace kineo
