#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kineo/library/file_watch.hpp"
#include "kineo/load/document.hpp"

namespace kineo::viewer {

/// Decoded textures, by path. One that could not be read is null.
using Pictures = std::map<std::string, std::shared_ptr<const Image>>;

/// The last good version of a file, and of its textures. Unlike a `Library` it takes documents of every kind, and goes
/// on watching one that has never loaded.
class WatchedFile {
public:
    WatchedFile(std::string path, LoadOptions options, Log log = {});

    /// Reloads and returns true if any file that the last load read or looked for has changed.
    bool refresh();
    void reload(LoadOptions options);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// The last part of the path.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] const LoadOptions& options() const { return options_; }
    /// From the last load. If they have an error, the content is from an earlier load.
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

    [[nodiscard]] bool loaded() const { return !document_.format.empty(); }
    [[nodiscard]] const std::string& format() const { return document_.format; }
    [[nodiscard]] const Document& document() const { return document_; }
    /// The file that an asset was read from. It is not `path` if that is a rig's folder or a sidecar.
    [[nodiscard]] const std::string& art_path() const { return art_path_; }
    [[nodiscard]] const Pictures& pictures() const { return pictures_; }
    /// Null if it holds something else.
    template <class T>
    [[nodiscard]] const T* as() const {
        return loaded() ? std::get_if<T>(&document_.content) : nullptr;
    }

private:
    void load();

    std::string path_;
    LoadOptions options_;
    Log log_;
    FileWatch watch_;
    Diagnostics diagnostics_;
    Document document_;
    std::string art_path_;
    Pictures pictures_;
};

}  // namespace kineo::viewer
