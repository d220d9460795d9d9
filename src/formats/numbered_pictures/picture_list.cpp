#include "formats/numbered_pictures/picture_list.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "formats/common/frame_names.hpp"
#include "kineo/io/folder.hpp"
#include "model/ascii.hpp"
#include "model/sort.hpp"
#include "parse/paths.hpp"

namespace kineo::detail::numbered_pictures {
namespace {

/// Of two copies of a frame, the one whose extension comes first is used.
constexpr auto picture_extensions =
    std::to_array<std::string_view>({".png", ".webp", ".tga", ".bmp", ".gif", ".jpg", ".jpeg"});

std::size_t extension_rank(std::string_view name) {
    const auto is_it = [&](std::string_view extension) { return equals_ignore_case(extension_of(name), extension); };
    return static_cast<std::size_t>(std::ranges::find_if(picture_extensions, is_it) - picture_extensions.begin());
}

bool has_picture_name(std::string_view name) { return extension_rank(name) < picture_extensions.size(); }

FileList list_pictures(std::string_view folder, const LoadOptions& options) {
    const Files& files = *options.files;
    FileList list;
    if (options.pictures.subfolders) {
        list = list_files(folder, files, options.limits);
    } else {
        for (std::string& name : files.list(folder)) {
            if (name.starts_with('.') || !has_picture_name(name)) continue;
            const Files::Kind kind = files.kind(join_paths(folder, name));
            if (kind == Files::Kind::file || kind == Files::Kind::forbidden) list.paths.push_back(std::move(name));
        }
    }
    // Reading a forbidden one gives an error, which is better than a frame that is missing.
    list.paths.insert(list.paths.end(), list.forbidden.begin(), list.forbidden.end());
    std::set<std::string> left_out;
    for (const std::string& path : options.pictures.except) left_out.insert(normal_path(path));
    std::erase_if(list.paths,
                  [&](const std::string& path) { return !has_picture_name(path) || left_out.contains(path); });
    return list;
}

void add_clips_of(const std::string& subfolder, std::vector<std::string_view> names, std::vector<ListedClip>& clips) {
    sort_range(names, {}, [](std::string_view name) {
        return std::tuple{name.find('@') != std::string_view::npos, extension_rank(name), name};
    });
    const std::vector<sheets::NumberedName> parts = sheets::numbered_names(names, std::string_view::npos);
    std::map<std::string, std::map<sheets::FrameNumber, ListedPicture>> by_prefix;
    for (std::size_t i = 0; i < names.size(); ++i) {
        ListedPicture& picture = by_prefix[parts[i].clip][parts[i].number];
        picture.has_number = !parts[i].number.text.empty();
        (picture.path.empty() ? picture.path : picture.copies.emplace_back()) = join_paths(subfolder, names[i]);
    }
    for (auto& [prefix, pictures] : by_prefix) {
        ListedClip& clip = clips.emplace_back(ListedClip{subfolder, prefix});
        for (auto& [number, picture] : pictures) clip.pictures.push_back(std::move(picture));
    }
}

}  // namespace

std::vector<ListedClip> list_clips(std::string_view folder, const LoadOptions& options, Diagnostics& diagnostics) {
    const FileList list = list_pictures(folder, options);
    diagnostics.add(list.diagnostics);
    std::map<std::string, std::vector<std::string_view>> by_subfolder;
    for (const std::string& path : list.paths) by_subfolder[parent_of(path)].push_back(name_of(path));

    std::vector<ListedClip> clips;
    for (auto& [subfolder, names] : by_subfolder) add_clips_of(subfolder, std::move(names), clips);
    if (!options.pictures.single_pictures) std::erase_if(clips, [](const auto& clip) { return !clip.is_sequence(); });
    return clips;
}

}  // namespace kineo::detail::numbered_pictures
