#include "formats/numbered_pictures/numbered_pictures.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "formats/common/frame_names.hpp"
#include "formats/numbered_pictures/picture_list.hpp"
#include "image/animated_image.hpp"
#include "model/sort.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::numbered_pictures {
namespace {

class Reader {
public:
    explicit Reader(ReadContext& context) : context_{context}, sheet_{context} {}

    void add_clip(const ListedClip& clip, std::string name) {
        if (!sheet_.count_frames(clip.pictures.size(), {})) return;
        std::vector<Measured> frames;
        for (const ListedPicture& picture : clip.pictures) {
            if (const std::optional<Size> size = size_of(picture)) frames.push_back({&picture, *size});
        }
        // Beside `walk_1.png`, `walk.png` is either the first frame or a sheet of them all.
        if (frames.size() > 1 && !frames[0].picture->has_number && frames[0].size != frames[1].size) {
            frames.erase(frames.begin());
        }
        if (frames.empty()) return;

        sheets::Sequence sequence{.name = std::move(name), .place = context_.builder.place};
        std::vector<sheets::SheetFrame> sheet_frames;
        Rect box;
        for (const Measured& frame : frames) {
            sequence.sheet_frames.push_back(sheet_frames.size());
            const Rect& own = sheet_frames.emplace_back(add_picture(frame)).box;
            box = {0, 0, std::max(box.width, own.width), std::max(box.height, own.height)};
        }
        sheet_frames.front().box = box;
        sheet_.add_clip(sequence, sheet_frames);
    }

private:
    struct Measured {
        const ListedPicture* picture = nullptr;
        Size size{};
    };

    [[nodiscard]] std::string whole_path(std::string_view path) const {
        return join_paths(context_.input.path(), path);
    }

    void leave_out(std::string_view path, std::string_view reason) {
        context_.diagnostics.warning({whole_path(path)}, concat("it is left out, since ", reason), Cause::left_out);
    }

    /// Nothing, with a message, unless it is a still picture.
    std::optional<Size> size_of(const ListedPicture& picture) {
        const LoadOptions& options = context_.options;
        const std::string path = whole_path(picture.path);
        if (const auto given = options.texture_size ? options.texture_size(path) : std::nullopt) return given;
        const Result<ImageInfo> info = load_image_info(path, *options.files, options.limits);
        for (Diagnostic error : info.diagnostics()) {
            // Callers skip a load that gives this cause.
            if (error.cause == Cause::unknown_format) error.cause = Cause::bad_data;
            context_.diagnostics.add(std::move(error));
        }
        if (!info) return std::nullopt;
        if (!info->is_animated) return info->size;
        // One with no number is usually a preview.
        if (picture.has_number) leave_out(picture.path, "it is animated");
        return std::nullopt;
    }

    sheets::SheetFrame add_picture(const Measured& frame) {
        const std::string& path = frame.picture->path;
        for (const std::string& copy : frame.picture->copies) {
            const bool is_scaled = name_of(copy).find('@') != std::string_view::npos;
            if (frame.picture->has_number && !is_scaled) leave_out(copy, concat(quote(path), " has the same number"));
        }
        std::vector<Texture>& textures = context_.builder.textures;
        const auto texture = static_cast<TextureId>(textures.size());
        textures.push_back({whole_path(path), frame.size});
        return sheet_.add_sprite(
            {.name = repair_utf8(path),
             .texture = texture,
             .stored = {0, 0, static_cast<float>(frame.size.width), static_cast<float>(frame.size.height)}});
    }

    ReadContext& context_;
    sheets::SheetBuilder sheet_;
};

std::string name_of_folder(std::string_view folder) {
    const std::string path = normal_path(folder);
    const std::string_view name = name_of(path);
    return repair_utf8(name.empty() || name == ".." ? sheets::unnamed_clip : name);
}

/// `is_main` says that it is the only sequence of its folder, or the only clip.
std::string clip_name(const ListedClip& clip, bool is_main, std::string_view asset_name) {
    const bool has_prefix = clip.prefix != sheets::unnamed_clip;
    if (clip.subfolder.empty()) return repair_utf8(has_prefix ? std::string_view{clip.prefix} : asset_name);
    return repair_utf8(has_prefix && !is_main ? concat(clip.subfolder, "/", clip.prefix) : clip.subfolder);
}

bool detect_folder(std::string_view folder, const LoadOptions& options) {
    Diagnostics ignored;
    return std::ranges::any_of(list_clips(folder, options, ignored), &ListedClip::is_sequence);
}

void read(ReadContext& context) {
    AssetBuilder& builder = context.builder;
    builder.format = "Numbered pictures";
    builder.name = name_of_folder(context.input.path());
    std::vector<ListedClip> clips = list_clips(context.input.path(), context.options, context.diagnostics);
    // The first clip is the one that plays by default.
    sort_range(clips, {}, [](const ListedClip& clip) {
        return std::tuple<bool, std::string_view, std::string_view>{!clip.is_sequence(), clip.subfolder, clip.prefix};
    });

    struct Counts {
        int clips = 0;
        int sequences = 0;
    };
    std::map<std::string, Counts> by_subfolder;
    for (const ListedClip& clip : clips) {
        ++by_subfolder[clip.subfolder].clips;
        if (clip.is_sequence()) ++by_subfolder[clip.subfolder].sequences;
    }
    Reader reader{context};
    for (const ListedClip& clip : clips) {
        const Counts& counts = by_subfolder[clip.subfolder];
        const bool is_main = (clip.is_sequence() ? counts.sequences : counts.clips) == 1;
        reader.add_clip(clip, clip_name(clip, is_main, builder.name));
    }
}

}  // namespace

constinit const Format format{
    .standing = Standing::numbered_pictures, .detect_folder = detect_folder, .read_asset = read};

}  // namespace kineo::detail::numbered_pictures
