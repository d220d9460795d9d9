#include "load/format_table.hpp"

#include <algorithm>
#include <array>

#include "formats/achx/achx.hpp"
#include "formats/animate/animate.hpp"
#include "formats/animated_picture/animated_picture.hpp"
#include "formats/aseprite/aseprite.hpp"
#include "formats/bank/bank.hpp"
#include "formats/cocos/cocos.hpp"
#include "formats/dragonbones/dragonbones.hpp"
#include "formats/godot/godot.hpp"
#include "formats/graph/graph.hpp"
#include "formats/libgdx/libgdx.hpp"
#include "formats/numbered_pictures/numbered_pictures.hpp"
#include "formats/pack/pack.hpp"
#include "formats/picture/picture.hpp"
#include "formats/sheets/sheets.hpp"
#include "formats/spine/spine.hpp"
#include "formats/webgal/webgal.hpp"
#include "parse/file_finder.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

/// Every format that kineo reads or writes. The first to detect an input reads it. Nothing is parsed until a format
/// asks, so those with a parser of their own come before those that ask for XML or JSON.
constexpr std::array format_table{
    &pack::format,
    &aseprite::format,
    &godot::format,
#ifndef KINEO_NO_SPINE
    &spine::format,  // Before any that searches the whole file.
#endif
    &animate::format,
#ifndef KINEO_NO_SPINE
    &spine::format_by_search,
#endif
    &dragonbones::format,
    &achx::xml_format,
    &achx::json_format,
    &bank::format,
    &sheets::sparrow_format,
    &sheets::json_format,
    &animate::format_by_name,
    &cocos::format,
    &libgdx::format,
    &numbered_pictures::format,
    &animated_picture::format,
    &picture::format,  // The last of the assets, because TGA has no signature.
    &graph::format,
    &webgal::table_format,
    &webgal::animation_format,
    &webgal::script_format,
};

}  // namespace

std::span<const Format* const> all_formats() { return format_table; }

const Format* detect_format(Input& input) {
    for (const Format* format : format_table) {
        if (format->read_asset != nullptr && format->detect != nullptr && format->detect(input)) return format;
    }
    // The other kinds are detected by loose signs, so an asset's own extension counts for more.
    for (const Format* format : format_table) {
        if (!format->extension.empty() && input.has_extension(format->extension)) return format;
    }
    for (const Format* format : format_table) {
        if (format->read_asset == nullptr && format->detect(input)) return format;
    }
    return nullptr;
}

const Format* detect_folder_format(std::string_view folder, const LoadOptions& options) {
    for (const Format* format : format_table) {
        if (format->detect_folder != nullptr && format->detect_folder(folder, options)) return format;
    }
    return nullptr;
}

Standing standing_of(std::string_view path, const LoadOptions& options) {
    constexpr std::size_t start_bytes = 4096;
    const Result<std::string> start = options.files->read(path, start_bytes);
    if (!start) return Standing::authored;
    Input input{path, *start, options.limits};
    for (const Format* format : format_table) {
        const bool is_tried = format->standing == Standing::packed || format->standing == Standing::picture;
        if (is_tried && format->detect(input)) return format->standing;
    }
    return Standing::authored;
}

std::string main_file(std::string_view path, const Files& files) {
    if (files.kind(path) != Files::Kind::folder) return std::string{path};
    for (const Format* format : format_table) {
        if (format->main_file.empty()) continue;
        if (std::optional<std::string> file = FileFinder{files}.find(path, format->main_file)) return *std::move(file);
    }
    return std::string{path};
}

bool is_main_file(std::string_view path) {
    return std::ranges::any_of(format_table, [&](const Format* format) {
        return !format->main_file.empty() && equals_ignore_case(name_of(path), format->main_file);
    });
}

}  // namespace kineo::detail
