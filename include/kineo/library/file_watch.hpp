#pragma once

#include <memory>

#include "kineo/io/files.hpp"

namespace kineo {

/// Tells when a load is out of date, for what a `Library` does not hold: tweens and scenes. Load through `files()`,
/// from one thread, and then ask `changed()` now and again.
class FileWatch {
public:
    /// `source` must outlive it.
    explicit FileWatch(const Files& source = disk());
    /// One that was moved from can only be assigned to or destroyed.
    FileWatch(FileWatch&& other) noexcept;
    FileWatch& operator=(FileWatch&& other) noexcept;
    ~FileWatch();

    /// Passes each question on to the source, and remembers the answer.
    [[nodiscard]] const Files& files() const;
    /// Whether a file that was read or looked for is now otherwise. Once it is, load again through a new watch.
    [[nodiscard]] bool changed();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo
