#include "model/watched_file.hpp"

#include <algorithm>
#include <utility>

#include "kineo/image/picture.hpp"
#include "source.hpp"

namespace kineo::viewer {
namespace {

/// Passes each question on, and leaves a test of whether its answer has changed.
class Witness final : public Files {
public:
    Witness(const Files& files, std::vector<std::function<bool()>>& tests) : files_{&files}, tests_{tests} {}

    [[nodiscard]] Kind kind(std::string_view path) const override {
        return noted([files = files_, file = std::string{path}] { return files->kind(file); });
    }

    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        return noted([files = files_, path = std::string{folder}] {
            std::vector<std::string> names = files->list(path);
            std::ranges::sort(names);
            return names;
        });
    }

    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t most_bytes) const override {
        const std::optional<std::uint64_t> before = files_->stamp(path);
        Result<std::string> bytes = files_->read(path, most_bytes);
        // A file that was locked becomes readable without its stamp changing.
        tests_.emplace_back([files = files_, file = std::string{path}, most_bytes, hash = hash_of(bytes),
                             stamp = bytes ? before : std::nullopt]() mutable {
            const std::optional<std::uint64_t> last = std::exchange(stamp, files->stamp(file));
            return (!stamp || stamp != last) && hash_of(files->read(file, most_bytes)) != hash;
        });
        return bytes;
    }

private:
    static std::size_t hash_of(const Result<std::string>& bytes) {
        return bytes ? std::hash<std::string>{}(*bytes) : 0;
    }

    template <class Question>
    std::invoke_result_t<Question> noted(const Question& ask) const {
        auto answer = ask();
        tests_.emplace_back([ask, answer] { return ask() != answer; });
        return answer;
    }

    const Files* files_;
    std::vector<std::function<bool()>>& tests_;
};

std::vector<Texture> textures_of(const Document& document) {
    std::vector<Texture> textures;
    const auto add = [&](const Asset& asset) {
        textures.insert(textures.end(), asset.textures().begin(), asset.textures().end());
    };
    if (const auto* asset = std::get_if<Asset>(&document.content)) add(*asset);
    if (const auto* scene = std::get_if<Scene>(&document.content)) {
        for (const Actor& actor : scene->actors) add(actor.asset);
    }
    return textures;
}

/// A texture that cannot be read is an error only if it could be before: it is then being saved, or has been spoilt.
Result<Pictures> decode_textures(const Document& document, const LoadOptions& options, const Pictures& before) {
    Pictures pictures;
    Diagnostics spoilt;
    for (const Texture& texture : textures_of(document)) {
        const auto [entry, is_new] = pictures.emplace(texture.path, texture.pixels);
        if (!is_new || texture.pixels) continue;
        if (Result<Image> image = load_picture(texture.path, *options.files, options.limits)) {
            entry->second = std::make_shared<const Image>(*std::move(image));
        } else if (const auto old = before.find(texture.path); old != before.end() && old->second) {
            spoilt.add(image.diagnostics());
        }
    }
    return {std::move(pictures), std::move(spoilt)};
}

}  // namespace

WatchedFile::WatchedFile(std::string path, LoadOptions options, Log log)
    : path_{std::move(path)}, options_{std::move(options)}, log_{std::move(log)} {
    while (path_.size() > 1 && path_.ends_with('/')) path_.pop_back();
    load();
}

std::string WatchedFile::name() const { return path_.substr(path_.find_last_of("/\\") + 1); }

bool WatchedFile::refresh() {
    if (std::ranges::none_of(change_tests_, [](const auto& has_changed) { return has_changed(); })) return false;
    load();
    return true;
}

void WatchedFile::reload(LoadOptions options) {
    options_ = std::move(options);
    load();
}

void WatchedFile::load() {
    change_tests_.clear();
    const Witness witness{*options_.files, change_tests_};
    LoadOptions witnessed = options_;
    witnessed.files = &witness;

    Result<Document> document = cli::load_named(path_, witnessed, log_);
    diagnostics_ = document.diagnostics();
    if (!document) return;
    if (loaded() && document->content.index() != document_.content.index()) {
        diagnostics_.error({path_}, "the file has become another kind (" + document->format + "); open it again");
        return;
    }
    Result<Pictures> pictures = decode_textures(*document, witnessed, pictures_);
    diagnostics_.add(pictures.diagnostics());
    if (!pictures) return;
    document_ = *std::move(document);
    pictures_ = *std::move(pictures);
}

}  // namespace kineo::viewer
