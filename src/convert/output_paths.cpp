#include "convert/output_paths.hpp"

#include <algorithm>

#include "io/marks.hpp"
#include "io/native_path.hpp"
#include "model/sort.hpp"
#include "model/text.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

/// `files` may be confined to the source's folder. That must not restrict the output, whose path the caller chose.
const Files* files_at(std::string_view path, const Files& files) {
    return files.kind(path) == Files::Kind::forbidden ? &disk() : &files;
}

/// Resolves links in the part of the path that exists.
std::filesystem::path real_path(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
}

bool is_among(std::string_view path, std::span<const std::string> others) {
    return std::ranges::any_of(others, [&](const std::string& other) { return may_be_same_file(path, other); });
}

std::optional<std::string> godot_project_around(std::string folder, const Files& files) {
    const auto is_file = [&](const std::string& path) {
        return files_at(path, files)->kind(path) == Files::Kind::file;
    };
    while (!is_file(join_paths(folder, "project.godot"))) {
        if (parent_of(folder) == folder) return std::nullopt;
        folder = parent_of(folder);
    }
    return folder;
}

}  // namespace

OutputPaths::OutputPaths(std::string_view output, PathBase start, const LoadOptions& options)
    : output_{output},
      stem_{output.substr(0, output.size() - extension_of(output).size())},
      options_{options},
      start_{parent_of(absolute_path(output))},
      real_start_{real_path(native_path(output).parent_path() / ".")} {
    // Readers trim a path, so a name cannot start with a blank.
    if (char& first = stem_[stem_.size() - stem_of(output).size()]; first == ' ') first = '_';

    std::optional<std::string> other;
    if (start == PathBase::root && !options.root.empty()) other = options.root;
    if (start == PathBase::godot_project) other = godot_project_around(start_, *options.files);
    if (!other) return;
    in_godot_project_ = start == PathBase::godot_project;
    start_ = absolute_path(*other);
    real_start_ = real_path(native_path(*other));
}

bool OutputPaths::can_refer_to(std::string_view path) const {
    const std::string relative = relative_path(path, start_);
    if (is_absolute(relative) || (in_godot_project_ && !is_inside(path, start_))) return false;
    const std::string& root = options_.root;
    if (!root.empty() && is_inside(output_, root) && !is_inside(path, root) && !options_.follow_paths) return false;
    // Some readers resolve `..` as text and some leave it to the system. After a link the results differ, so both must
    // work.
    return real_path((real_start_ / native_path(relative)).lexically_normal()) == real_path(native_path(path)) &&
           !is_another_outputs_sheet(path);
}

std::string OutputPaths::reference_to(std::string_view path) const {
    return concat(in_godot_project_ ? "res://" : "", relative_path(path, start_));
}

std::string OutputPaths::owner_comment() const { return owner_comment_for(name_of(output_)); }

bool OutputPaths::is_another_outputs_sheet(std::string_view path) const {
    const std::string comment = read_owner_comment(path, *files_at(path, *options_.files));
    return !comment.empty() && !(comment == owner_comment() &&
                                 is_same_file(parent_of(absolute_path(path)), parent_of(absolute_path(output_))));
}

bool OutputPaths::owns(const std::string& sheet) const {
    const Files& files = *files_at(sheet, *options_.files);
    if (read_owner_comment(sheet, files) != owner_comment()) return false;
    const auto names_it = [&](const Result<std::string>& text) {
        return text && text->find(name_of(sheet)) != std::string::npos;
    };
    if (names_it(read_file(output_, files, options_.limits))) return true;

    // The output that it was written for may have been renamed.
    const std::string folder = parent_of(output_);
    return std::ranges::none_of(files.list(folder), [&](const std::string& name) {
        const std::string path = join_paths(folder, name);
        if (name.ends_with(".png")) return false;
        const Result<std::string> start = files.read(path, mark_search_bytes);
        return start && has_mark(*start) && names_it(read_file(path, files, options_.limits));
    });
}

std::vector<std::string> OutputPaths::sheet_paths(std::size_t count, std::span<const std::string> taken) const {
    std::vector<std::string> paths;
    for (int number = 1; paths.size() < count; ++number) {
        std::string path = number == 1 ? concat(stem_, ".png") : concat(stem_, "-", number, ".png");
        const bool is_free = files_at(path, *options_.files)->kind(path) == Files::Kind::missing || owns(path);
        if (is_free && !may_be_same_file(path, output_) && !is_among(path, taken)) paths.push_back(std::move(path));
    }
    return paths;
}

std::vector<std::string> OutputPaths::stale_sheets(std::span<const std::string> needed) const {
    const std::string_view name = name_of(stem_);
    const std::string folder = stem_.substr(0, stem_.size() - name.size());
    std::vector<std::string> stale;
    for (const std::string& file : files_at(folder, *options_.files)->list(folder)) {
        if (!file.starts_with(name) || !file.ends_with(".png")) continue;
        // A user's copy of a sheet keeps the owner comment, but its name is not one that kineo generates.
        const std::string_view rest = stem_of(file).substr(std::min(name.size(), stem_of(file).size()));
        const bool is_numbered = rest.empty() || (rest.starts_with('-') && parse_int(rest.substr(1)) > 1);
        if (is_numbered && !is_among(folder + file, needed) && owns(folder + file)) stale.push_back(folder + file);
    }
    sort_range(stale);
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
