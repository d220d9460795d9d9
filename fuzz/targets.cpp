#include "fuzz/targets.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "fuzz/harness.hpp"
#include "kineo/formats/sidecar.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/io/folder.hpp"
#include "kineo/io/memory_files.hpp"
#include "kineo/io/zip_files.hpp"
#include "support/saved_scene.hpp"

namespace kineo::fuzz {
namespace {

constexpr Limits small_limits{
    .frames = 400, .parts = 4000, .image_pixels = 1 << 13, .render_work = 1 << 16, .visits = 20'000};

MemoryFiles unpack(std::string_view first_path, std::string_view input) {
    static const std::string sheet = *encode_png(Image{{32, 16}, white});
    MemoryFiles files;
    files.add("game/figure/sheet.png", sheet);
    files.add("game/figure/spritemap1.png", sheet);

    constexpr std::string_view divider = "\n--- ";
    const std::filesystem::path folder = std::filesystem::path{first_path}.parent_path();
    const auto take_until = [&input](std::string_view end) {
        const std::string_view taken = input.substr(0, input.find(end));
        input.remove_prefix(std::min(input.size(), taken.size() + end.size()));
        return std::string{taken};
    };
    files.add(std::string{first_path}, take_until(divider));
    while (!input.empty()) {
        const std::filesystem::path path = folder / take_until("\n");
        files.add(path.lexically_normal().generic_string(), take_until(divider));
    }
    return files;
}

/// What is written of a sidecar reads back, and is then written the same.
void rewrite_sidecar(std::string_view path, const LoadOptions& options) {
    const Result<Sidecar> read = load_sidecar(path, options);
    if (!read) return;
    const std::string text = read->to_text();
    const Result<Sidecar> again = load_sidecar_bytes(text, path, options.limits);
    if (!again || again->to_text() != text) throw std::logic_error{"a sidecar survives being saved"};
}

/// Whether the archive opens and all its files can be read.
bool read_zip(std::string_view path, std::string_view input) {
    constexpr Limits limits{.file_bytes = 1 << 16, .folders = 64};
    const Result<ZipFiles> zip = ZipFiles::open_bytes(std::string{input}, path, limits);
    const auto is_sound = [&](const std::string& file) { return static_cast<bool>(read_file(file, *zip, limits)); };
    return zip && std::ranges::all_of(list_files("", *zip, limits).paths, is_sound);
}

}  // namespace

bool run(const Target& target, std::string_view input) {
    if (target.name == "zip") return read_zip(target.path, input);
    if (target.name == "world") return test::try_saved_world(std::as_bytes(std::span{input}));
    const MemoryFiles files = unpack(target.path, input);
    LoadOptions options{.files = &files, .limits = small_limits};
    if (target.name == "sidecar") rewrite_sidecar(target.path, options);
    const std::string_view path = target.name == "numbered" ? "game/figure" : target.path;
    if (!Harness{options}.run(path)) return false;

    // A quarter of the inputs are run again with the options that change how a file is read.
    if (input.size() % 4 != 0) return true;
    options.root = "game";
    options.append = {std::string{path}};
    options.gum_colors = options.whole_timeline = options.hold_movie_clips = true;
    if (target.name == "animate") options.symbols = {"arm"};
    if (target.name == "aseprite") options.layers = {"body"};
    if (target.name == "picture") options.grid = ImageGrid{.cell = {3, 2}, .spacing = 1, .margin = 1};
    Harness{options}.run(path);
    return true;
}

}  // namespace kineo::fuzz
