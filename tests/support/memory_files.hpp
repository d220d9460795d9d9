#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kineo/io/files.hpp"

namespace kineo::test {

/// Files that exist only here. Paths match exactly, letter case included; a folder exists if a file is under it.
class MemoryFiles final : public Files {
public:
    void add(std::string path, std::string bytes) { files_[std::move(path)] = std::move(bytes); }

    [[nodiscard]] Kind kind(std::string_view path) const override {
        if (files_.contains(path)) return Kind::file;
        return list(path).empty() ? Kind::missing : Kind::folder;
    }

    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        std::string prefix{folder};
        if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
        std::set<std::string> names;
        for (auto file = files_.lower_bound(prefix); file != files_.end() && file->first.starts_with(prefix); ++file) {
            const std::string rest = file->first.substr(prefix.size());
            names.insert(rest.substr(0, rest.find('/')));
        }
        // Backwards, so that nothing comes to rely on an order.
        return {names.rbegin(), names.rend()};
    }

    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override {
        const auto file = files_.find(path);
        if (file != files_.end()) return file->second.substr(0, max_bytes);
        return Diagnostic{Severity::error, {std::string{path}}, "there is no such file", Cause::file_access};
    }

private:
    std::map<std::string, std::string, std::less<>> files_;
};

}  // namespace kineo::test
