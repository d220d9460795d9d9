#include "kineo/library/file_watch.hpp"

#include "library/library_watch.hpp"

namespace kineo {

struct FileWatch::Impl {
    explicit Impl(const Files& files) : source{files} {}

    const Files& source;
    detail::Footprint footprint{};
    detail::RecordingFiles recorder{source, footprint};
    bool changed = false;
};

FileWatch::FileWatch(const Files& source) : impl_{std::make_unique<Impl>(source)} {}
FileWatch::FileWatch(FileWatch&& other) noexcept = default;
FileWatch& FileWatch::operator=(FileWatch&& other) noexcept = default;
FileWatch::~FileWatch() = default;

const Files& FileWatch::files() const { return impl_->recorder; }

bool FileWatch::changed() {
    impl_->changed = impl_->changed || impl_->footprint.is_stale(impl_->source);
    return impl_->changed;
}

}  // namespace kineo
