#include "kineo/library/file_watch.hpp"

#include "io/recording_files.hpp"

namespace kineo {

struct FileWatch::Impl {
    explicit Impl(const Files& files) : source{files} {}

    const Files& source;
    detail::FileAccessLog access_log{};
    detail::RecordingFiles recorder{source, access_log};
    bool changed = false;
};

FileWatch::FileWatch(const Files& source) : impl_{std::make_unique<Impl>(source)} {}
FileWatch::FileWatch(FileWatch&& other) noexcept = default;
FileWatch& FileWatch::operator=(FileWatch&& other) noexcept = default;
FileWatch::~FileWatch() = default;

const Files& FileWatch::files() const { return impl_->recorder; }

bool FileWatch::changed() {
    impl_->changed = impl_->changed || impl_->access_log.is_stale(impl_->source);
    return impl_->changed;
}

}  // namespace kineo
