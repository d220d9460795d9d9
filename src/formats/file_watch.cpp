#include "kineo/formats/file_watch.hpp"

#include "formats/library_watch.hpp"

namespace kineo {

struct FileWatch::Parts {
    explicit Parts(const Files& files) : source{files} {}

    const Files& source;
    detail::Footprint footprint{};
    detail::RecordingFiles recorder{source, footprint};
    bool changed = false;
};

FileWatch::FileWatch(const Files& source) : parts_{std::make_unique<Parts>(source)} {}
FileWatch::FileWatch(FileWatch&& other) noexcept = default;
FileWatch& FileWatch::operator=(FileWatch&& other) noexcept = default;
FileWatch::~FileWatch() = default;

const Files& FileWatch::files() const { return parts_->recorder; }

bool FileWatch::changed() {
    parts_->changed = parts_->changed || parts_->footprint.is_stale(parts_->source);
    return parts_->changed;
}

}  // namespace kineo
