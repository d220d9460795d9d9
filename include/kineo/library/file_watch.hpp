#pragma once

#include <memory>

#include "kineo/io/files.hpp"

namespace kineo {

/// Detects changes to the files of a load, for what a `Library` does not hold: tweens and scenes. Load through
/// `files()`, on one thread, and then poll `changed()`.
class FileWatch {
public:
    /// `source` must outlive it.
    explicit FileWatch(const Files& source = disk());
    /// One that was moved from can only be assigned to or destroyed.
    FileWatch(FileWatch&& other) noexcept;
    FileWatch& operator=(FileWatch&& other) noexcept;
    ~FileWatch();

    /// Forwards to the source, and records each access. Pass it as `LoadOptions::files`.
    [[nodiscard]] const Files& files() const;
    /// Whether a file that was read or looked for has changed. It then stays true: load again through a new watch.
    [[nodiscard]] bool changed();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo
