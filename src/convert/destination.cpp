#include "convert/destination.hpp"

#include <algorithm>

#include "io/marks.hpp"
#include "io/native_path.hpp"
#include "model/text.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

/// What confines a source does not confine the output, whose place is the caller's own choice.
const Files& files_at(std::string_view path, const Files& files) {
    return files.kind(path) == Files::Kind::forbidden ? disk() : files;
}

/// With its links followed, as far as it exists.
std::filesystem::path real_path(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
}

bool is_among(std::string_view path, std::span<const std::string> others) {
    return std::ranges::any_of(others, [&](const std::string& other) { return may_be_same_file(path, other); });
}

std::optional<std::string> godot_project_around(std::string folder, const Files& files) {
    const auto is_file = [&](const std::string& path) { return files_at(path, files).kind(path) == Files::Kind::file; };
    while (!is_file(join_paths(folder, "project.godot"))) {
        if (parent_of(folder) == folder) return std::nullopt;
        folder = parent_of(folder);
    }
    return folder;
}

}  // namespace

Destination::Destination(std::string_view output, PathStart start, const LoadOptions& options)
    : output_{output},
      stem_{output.substr(0, output.size() - extension_of(output).size())},
      options_{options},
      start_{parent_of(absolute_path(output))},
      real_start_{real_path(native_path(output).parent_path() / ".")} {
    // Readers trim a path, so a name cannot start with a blank.
    if (char& first = stem_[stem_.size() - stem_of(output).size()]; first == ' ') first = '_';

    std::optional<std::string> other;
    if (start == PathStart::root && !options.root.empty()) other = options.root;
    if (start == PathStart::godot_project) other = godot_project_around(start_, *options.files);
    if (!other) return;
    in_godot_project_ = start == PathStart::godot_project;
    start_ = absolute_path(*other);
    real_start_ = real_path(native_path(*other));
}

bool Destination::can_refer_to(std::string_view path) const {
    const std::string relative = relative_path(path, start_);
    if (is_absolute(relative) || (in_godot_project_ && !is_inside(path, start_))) return false;
    const std::string& root = options_.root;
    if (!root.empty() && is_inside(output_, root) && !is_inside(path, root) && !options_.follow_paths) return false;
    // Some readers fold `..` as text, and some leave it to the system. Past a link, the two part ways.
    return real_path((real_start_ / native_path(relative)).lexically_normal()) == real_path(native_path(path)) &&
           !is_others_sheet(path);
}

std::string Destination::reference_to(std::string_view path) const {
    return concat(in_godot_project_ ? "res://" : "", relative_path(path, start_));
}

std::string Destination::stamp() const { return sheet_stamp(name_of(output_)); }

bool Destination::is_others_sheet(std::string_view path) const {
    const std::string borne = stamp_of(path, files_at(path, *options_.files));
    return !borne.empty() &&
           !(borne == stamp() && is_same_file(parent_of(absolute_path(path)), parent_of(absolute_path(output_))));
}

bool Destination::owns(const std::string& sheet) const {
    const Files& files = files_at(sheet, *options_.files);
    if (stamp_of(sheet, files) != stamp()) return false;
    const auto names_it = [&](const Result<std::string>& text) {
        return text && text->find(name_of(sheet)) != std::string::npos;
    };
    if (names_it(read_file(output_, files, options_.limits))) return true;

    // The output that it was written for may have been renamed.
    const std::string folder = parent_of(output_);
    return std::ranges::none_of(files.list(folder), [&](const std::string& name) {
        const std::string path = join_paths(folder, name);
        if (name.ends_with(".png")) return false;
        const Result<std::string> start = files.read(path, mark_reach);
        return start && bears_mark(*start) && names_it(read_file(path, files, options_.limits));
    });
}

std::vector<std::string> Destination::sheet_paths(std::size_t count, std::span<const std::string> taken) const {
    std::vector<std::string> paths;
    for (int number = 1; paths.size() < count; ++number) {
        std::string path = number == 1 ? concat(stem_, ".png") : concat(stem_, "-", number, ".png");
        const bool is_free = files_at(path, *options_.files).kind(path) == Files::Kind::missing || owns(path);
        if (is_free && !may_be_same_file(path, output_) && !is_among(path, taken)) paths.push_back(std::move(path));
    }
    return paths;
}

std::vector<std::string> Destination::stale_sheets(std::span<const std::string> needed) const {
    const std::string_view name = name_of(stem_);
    const std::string folder = stem_.substr(0, stem_.size() - name.size());
    std::vector<std::string> stale;
    for (const std::string& file : files_at(folder, *options_.files).list(folder)) {
        if (!file.starts_with(name) || !file.ends_with(".png")) continue;
        // A copy that somebody made keeps the stamp, but has a name that kineo never gives.
        const std::string_view rest = stem_of(file).substr(std::min(name.size(), stem_of(file).size()));
        const bool is_numbered = rest.empty() || (rest.starts_with('-') && parse_int(rest.substr(1)) > 1);
        if (is_numbered && !is_among(folder + file, needed) && owns(folder + file)) stale.push_back(folder + file);
    }
    std::ranges::sort(stale);
    return stale;
}

bool is_same_file(std::string_view a, std::string_view b) {
    return real_path(native_path(a)) == real_path(native_path(b));
}

bool may_be_same_file(std::string_view a, std::string_view b) {
    std::error_code ignored;
    return fold_case(absolute_path(a)) == fold_case(absolute_path(b)) ||
           std::filesystem::equivalent(native_path(a), native_path(b), ignored);
}

}  // namespace kineo::detail
