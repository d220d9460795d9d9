#include "convert/destination.hpp"

#include <algorithm>
#include <map>

#include "formats/file_finder.hpp"
#include "formats/strings.hpp"
#include "io/native_path.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

/// What confines a source does not confine the output, whose place is the caller's own choice.
const Files& files_at(std::string_view path, const Files& files) {
    return files.kind(path) == Files::Kind::forbidden ? disk() : files;
}

/// Links are not followed, since readers fold `..` as text.
std::string absolute_path(std::string_view path) {
    std::error_code ignored;
    return join_paths(to_utf8(std::filesystem::current_path(ignored)), path);
}

/// `folder` is absolute. So is the answer, if the two are on different drives.
std::string relative_path(std::string_view path, std::string_view folder) {
    std::string whole = absolute_path(path);
    if (PathParts::of(whole).start != PathParts::of(folder).start) return whole;
    return to_utf8(native_path(whole).lexically_relative(native_path(folder)));
}

bool is_inside(std::string_view path, std::string_view folder) {
    const std::string relative = relative_path(path, folder);
    return !is_absolute(relative) && !relative.starts_with("../");
}

std::optional<std::string> godot_project_around(std::string folder, const Files& files) {
    const auto is_file = [&](const std::string& path) { return files_at(path, files).kind(path) == Files::Kind::file; };
    while (!is_file(join_paths(folder, "project.godot"))) {
        if (parent_of(folder) == folder) return std::nullopt;
        folder = parent_of(folder);
    }
    return folder;
}

/// Looks for the textures of chains as their reader does.
class ChainTextures {
public:
    ChainTextures(const achx::Document& document, const LoadOptions& options)
        : options_{options}, from_root_{!document.file_relative_textures}, finder_{*options.files} {}

    std::string moved(const std::string& written, const std::string& from, const std::string& to) {
        const std::string_view path = trim(written);
        const std::optional<std::string> before = find(path, from);
        // The game's content folder stays where it is, wherever the file goes.
        if (path.empty() || (from_root_ && !before)) return written;
        const std::string wanted = before.value_or(join_paths(from, path));
        const std::string found = find(path, to).value_or(join_paths(to, path));
        const bool still_right = absolute_path(wanted) == absolute_path(found) || have_same_bytes(wanted, found);
        return still_right ? written : relative_path(wanted, absolute_path(to));
    }

private:
    std::optional<std::string> find(std::string_view path, const std::string& folder) {
        const std::string& root = options_.root;
        std::optional<std::string> found = finder_.find(from_root_ && !root.empty() ? root : folder, path);
        if (!found && !root.empty()) found = finder_.find(root, path);
        if (found || !is_absolute(path)) return found;
        found = finder_.find_tail(folder, path);
        return found || root.empty() ? found : finder_.find_tail(root, path);
    }

    [[nodiscard]] bool have_same_bytes(std::string_view a, std::string_view b) const {
        const Result<std::string> second = read_file(b, *options_.files, options_.limits);
        if (!second) return false;
        const Result<std::string> first = read_file(a, *options_.files, options_.limits);
        return first && *first == *second;
    }

    const LoadOptions& options_;
    bool from_root_;
    FileFinder finder_;
};

}  // namespace

Destination::Destination(std::string_view output, PathStart start, const LoadOptions& options)
    : output_{output}, files_{*options.files}, start_{parent_of(absolute_path(output))} {
    if (start == PathStart::root && !options.root.empty()) {
        start_ = absolute_path(options.root);
    } else if (start == PathStart::godot_project) {
        const std::optional<std::string> project = godot_project_around(start_, *options.files);
        in_godot_project_ = project.has_value();
        start_ = project.value_or(start_);
    }
}

bool Destination::can_refer_to(std::string_view path) const { return !in_godot_project_ || is_inside(path, start_); }

std::string Destination::reference_to(std::string_view path) const {
    return concat(in_godot_project_ ? "res://" : "", relative_path(path, start_));
}

std::string Destination::stamp() const {
    return concat("kineo's sheet for \"", stem_of(output_), extension_of(output_), "\"");
}

bool Destination::is_free(std::string_view sheet) const {
    constexpr std::size_t before_comment = 64;
    const Files& files = files_at(sheet, files_);
    if (files.kind(sheet) == Files::Kind::missing) return true;
    const Result<std::string> start = files.read(sheet, before_comment + stamp().size());
    return start && start->find(stamp()) != std::string::npos;
}

std::vector<std::string> Destination::sheet_paths(std::size_t count, std::span<const Texture> taken) const {
    std::string stem = output_.substr(0, output_.size() - extension_of(output_).size());
    // Readers trim a path, so a name cannot start with a blank.
    if (char& first = stem[stem.size() - stem_of(output_).size()]; first == ' ') first = '_';
    std::vector<std::string> paths;
    for (int number = 1; paths.size() < count; ++number) {
        std::string path = number == 1 ? concat(stem, ".png") : concat(stem, "-", number, ".png");
        const auto is_it = [&](const Texture& texture) { return may_be_same_file(path, texture.path); };
        if (!is_free(path)) continue;
        if (!may_be_same_file(path, output_) && std::ranges::none_of(taken, is_it)) paths.push_back(std::move(path));
    }
    return paths;
}

bool may_be_same_file(std::string_view a, std::string_view b) {
    std::error_code ignored;
    return fold_case(absolute_path(a)) == fold_case(absolute_path(b)) ||
           std::filesystem::equivalent(native_path(a), native_path(b), ignored);
}

void move_textures(achx::Document& document, std::string_view input, std::string_view output,
                   const LoadOptions& options) {
    ChainTextures textures{document, options};
    std::map<std::string, std::string> moved;
    for (achx::Chain& chain : document.chains) {
        for (achx::Frame& frame : chain.frames) {
            const auto [path, is_new] = moved.try_emplace(frame.texture);
            if (is_new) path->second = textures.moved(frame.texture, parent_of(input), parent_of(output));
            frame.texture = path->second;
        }
    }
}

}  // namespace kineo::detail
