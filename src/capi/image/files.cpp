#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "capi/handles.hpp"
#include "capi/pictures.hpp"
#include "kineo/io/memory_files.hpp"
#include "kineo/io/zip_files.hpp"

namespace kineo::capi {
namespace {

struct FilesObject final : Object {
    static constexpr std::string_view noun = "files handle";
    explicit FilesObject(std::shared_ptr<Files> shared) : files{std::move(shared)} {}
    explicit FilesObject(ZipFiles zip) : files{std::make_shared<ZipFiles>(std::move(zip))} {}
    std::shared_ptr<Files> files;
};

class CallbackFiles final : public Files {
public:
    explicit CallbackFiles(const kineo_file_callbacks& callbacks) : callbacks_{callbacks} {}
    CallbackFiles(const CallbackFiles&) = delete;
    CallbackFiles& operator=(const CallbackFiles&) = delete;
    ~CallbackFiles() override {
        if (owns_user_ && callbacks_.release != nullptr) callbacks_.release(callbacks_.user);
    }

    void take_user() { owns_user_ = true; }

    Kind kind(std::string_view path) const override {
        switch (callbacks_.kind(callbacks_.user, std::string{path}.c_str())) {
            case KINEO_FILE_REGULAR: return Kind::file;
            case KINEO_FILE_FOLDER: return Kind::folder;
            default: return Kind::missing;
        }
    }

    std::vector<std::string> list(std::string_view folder) const override {
        std::vector<std::string> names;
        if (callbacks_.list == nullptr) return names;
        const std::string path{folder};
        while (const char* name = callbacks_.list(callbacks_.user, path.c_str(), names.size()))
            names.emplace_back(name);
        return names;
    }

    Result<std::string> read(std::string_view path, std::size_t max_bytes) const override {
        const std::string name{path};
        std::string bytes;
        const auto read_into_bytes = [&] {
            const std::int64_t length = callbacks_.read(callbacks_.user, name.c_str(), bytes.data(), bytes.size());
            if (length >= 0) bytes.resize(static_cast<std::size_t>(std::min<std::uint64_t>(length, max_bytes)));
            return length;
        };
        const std::int64_t length = read_into_bytes();
        if (length >= 0 && read_into_bytes() == length) return bytes;
        const char* message = length < 0 ? "cannot read the file" : "the file changed while it was read";
        Diagnostics failure;
        failure.error({name}, message, Cause::file_access);
        return failure;
    }

private:
    kineo_file_callbacks callbacks_;
    bool owns_user_ = false;
};

}  // namespace

std::shared_ptr<const Files> files_of(kineo_files files) {
    if (files == nullptr) return {std::shared_ptr<void>{}, &disk()};
    return object<FilesObject>(files).files;
}

}  // namespace kineo::capi

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_files_create(const kineo_file_callbacks* callbacks, kineo_files* files) {
    return guard([&] {
        kineo_files& result = output(files, "files");
        const kineo_file_callbacks given = read_sized(&required(callbacks, "callbacks"), "callbacks");
        if (given.kind == nullptr || given.read == nullptr) reject_argument("callbacks", "needs both kind and read");
        const auto shared = std::make_shared<CallbackFiles>(given);
        create<FilesObject>(result, shared);
        shared->take_user();
    });
}

kineo_status kineo_files_create_zip(const void* bytes, size_t length, kineo_files* files) {
    return guard([&] {
        kineo_files& result = output(files, "files");
        return create_from<FilesObject>(result, ZipFiles::open_bytes(std::string{byte_text(bytes, length)}, "zip"));
    });
}

kineo_status kineo_files_create_memory(kineo_files* files) {
    return guard([&] {
        kineo_files& result = output(files, "files");
        create<FilesObject>(result, std::make_shared<MemoryFiles>());
    });
}

kineo_status kineo_files_add(kineo_files files, const char* path, const void* bytes, size_t length) {
    return guard([&] {
        auto* memory = dynamic_cast<MemoryFiles*>(object<FilesObject>(files).files.get());
        if (memory == nullptr) reject(KINEO_REFUSED, "only files in memory can be added to");
        memory->add(text(path, "path"), std::string{byte_text(bytes, length)});
    });
}
