#include "kineo/convert/bake.hpp"

#include <algorithm>
#include <cmath>

#include "draw/prepared_frames.hpp"
#include "draw/skeleton_shapes.hpp"
#include "io/file_errors.hpp"
#include "kineo/model/asset_builder.hpp"
#include "kineo/render/renderer.hpp"
#include "kineo/skeleton/skeleton_player.hpp"
#include "model/text.hpp"

namespace kineo {
namespace detail {
namespace {

/// The limit on the total area that is drawn, in multiples of `Limits::image_pixels`.
constexpr double most_baked_pixels = 8;

double baked_frame_count(const Clip& clip, double fps) {
    return std::max(1.0, std::round(to_seconds(clip.duration) * fps));
}

/// A clip that was merged in from other art, and has pictures of its own.
bool is_flipbook(const ClipDraft& clip) {
    return std::ranges::any_of(clip.frames, [](const FrameDraft& frame) { return !frame.parts.empty(); });
}

void add_boxes_and_points(const Skeleton& skeleton, const SkeletonPose& pose, FrameDraft& frame) {
    for (const SlotId slot : pose.shown().draw_order) {
        const AttachmentId shown = pose.attachment(slot);
        if (shown == AttachmentId::none) continue;
        const std::string name{skeleton.name(shown)};
        if (skeleton[shown].kind == AttachmentKind::box) {
            frame.shapes.push_back({name, ShapeKind::polygon, {}, {}, pose.vertices(slot)});
        } else if (skeleton[shown].kind == AttachmentKind::point) {
            if (const std::optional<Affine> point = skeleton_point(pose, text_hash(name)))
                frame.points.push_back({name, *point});
        }
    }
}

class Baker {
public:
    Baker(const Asset& asset, const BakeOptions& options)
        : asset_{asset}, options_{options}, renderer_{{Sampling::bilinear, options.files, options.limits}} {}

    Result<Asset> run() && {
        const Result<SkeletonPlayer> dressed = make_player();
        if (!dressed) return dressed.diagnostics();
        AssetBuilder baked = AssetBuilder::from(asset_);
        baked.skeleton.reset();
        if (std::ranges::none_of(baked.clips, is_flipbook))
            baked = {.name = baked.name, .format = baked.format, .clips = std::move(baked.clips)};
        for (std::uint32_t id = 0; id < baked.clips.size(); ++id) {
            if (is_flipbook(baked.clips[id])) continue;
            Result<std::vector<FrameDraft>> frames = bake_clip(*dressed, ClipId{id});
            if (!frames) return frames.diagnostics();
            baked.clips[id].frames = *std::move(frames);
            baked.clips[id].timelines = {};
        }
        Result<Packing> packing = packer_.pack(options_.pack);
        if (!packing) return packing.diagnostics();
        add_pictures(*std::move(packing), baked);
        return baked.build(options_.limits);
    }

private:
    /// Its clips play at a speed of 1, and none leads to another.
    [[nodiscard]] Result<SkeletonPlayer> make_player() const {
        if (!(options_.fps > 0) || !(options_.scale > 0) || std::isinf(options_.scale))
            return error(concat("fps and scale must be above 0, not ", options_.fps, " and ", options_.scale));
        double frames = 0;
        for (const Clip& clip : asset_.clips()) frames += baked_frame_count(clip, options_.fps);
        if (!(frames <= static_cast<double>(options_.limits.frames)))
            return error(concat("baking would pass the limit frames=", options_.limits.frames), Cause::over_limit);
        for (const std::string& set : options_.sets) {
            if (asset_.skeleton()->find_set(set) == AttachmentSetId::none)
                return error(concat("there is no attachment set ", quote(set)));
        }

        AssetBuilder separate = AssetBuilder::from(asset_);
        for (ClipDraft& clip : separate.clips) {
            clip.speed = 1;
            clip.next.reset();
        }
        const Result<Asset> built = separate.build(options_.limits);
        if (!built) return built.diagnostics();
        SkeletonPlayer player{*built};
        player.wear(std::vector<std::string_view>{options_.sets.begin(), options_.sets.end()});
        return player;
    }

    Result<std::vector<FrameDraft>> bake_clip(SkeletonPlayer player, ClipId id) {
        const Clip& clip = asset_.clip(id);
        const double count = baked_frame_count(clip, options_.fps);
        std::vector<FrameDraft> frames(static_cast<std::size_t>(count));
        const auto start_of = [&](std::size_t frame) {
            return Flicks{
                std::llround(static_cast<double>(clip.duration.count()) * static_cast<double>(frame) / count)};
        };
        player.play(id, {.restart = true, .loop = clip.loop});
        const std::span<const Frame> sources = asset_.frames(clip);
        std::size_t passed = 0;
        for (std::size_t i = 0; i < frames.size(); ++i) {
            FrameDraft& frame = frames[i];
            const bool is_last = i + 1 == frames.size();
            frame.duration = start_of(i + 1) - start_of(i);
            // Each event goes to the frame that starts nearest to it.
            for (; passed < sources.size() && (is_last || sources[passed].start <= start_of(i) + frame.duration / 2);
                 ++passed)
                std::ranges::copy(asset_.events(sources[passed]), std::back_inserter(frame.events));
            if (passed > 0) {
                std::ranges::copy(asset_.shapes(sources[passed - 1]), std::back_inserter(frame.shapes));
                std::ranges::copy(asset_.points(sources[passed - 1]), std::back_inserter(frame.points));
            }

            // A clip that ends stays on its last frame, so that one shows the end.
            player.advance((is_last && !clip.loop ? clip.duration : start_of(i)) - player.time());
            player.pose(pose_);
            add_boxes_and_points(*asset_.skeleton(), pose_, frame);
            if (const Result<void> drawn = draw(clip); !drawn) return drawn.diagnostics();
        }
        return frames;
    }

    Result<void> draw(const Clip& clip) {
        const Affine scaling = Affine::scaling({options_.scale, options_.scale});
        record(scaling);
        const Rect bounds = list_.bounds();
        const Vec2 corner{std::floor(bounds.x), std::floor(bounds.y)};
        const Vec2 size{std::ceil(bounds.right() - corner.x), std::ceil(bounds.bottom() - corner.y)};
        const double pixels = std::max(1.0, static_cast<double>(size.x)) * std::max(1.0, static_cast<double>(size.y));
        const auto limit = static_cast<double>(std::min<std::size_t>(options_.limits.image_pixels, 1 << 30));
        drawn_pixels_ += pixels;
        if (!(pixels <= limit) || drawn_pixels_ > most_baked_pixels * limit) {
            return error(concat("baking clip ", quote(clip.name), " at ", size.x, "x", size.y,
                                " passes the limit image_pixels=", options_.limits.image_pixels,
                                "; choose a lower scale or fps"),
                         Cause::over_limit);
        }
        Canvas canvas{{std::max(1, static_cast<int>(size.x)), std::max(1, static_cast<int>(size.y))}};
        record(Affine::translation(-corner) * scaling);
        if (Result<void> drawn = renderer_.render(list_, canvas); !drawn) return drawn;
        packer_.add(canvas.image());
        corners_.push_back(corner);
        return {};
    }

    void record(const Affine& camera) {
        list_.clear();
        list_.set_view({camera});
        list_.add(pose_);
    }

    void add_pictures(Packing packing, AssetBuilder& baked) const {
        const std::size_t first_sheet = baked.textures.size();
        for (Image& sheet : packing.sheets) {
            baked.add_texture({concat("<baked ", asset_.name(), " ", baked.textures.size(), ">"), sheet.size(),
                               std::make_shared<const Image>(std::move(sheet))});
        }
        const Affine to_units = Affine::scaling({1 / options_.scale, 1 / options_.scale});
        std::size_t next = 0;
        for (ClipDraft& clip : baked.clips) {
            if (is_flipbook(clip)) continue;
            for (FrameDraft& frame : clip.frames) {
                const Vec2 corner = corners_[next];
                const std::optional<PackedImage>& image = packing.images[next++];
                if (!image) continue;
                frame.parts.push_back(
                    {baked.add_region(static_cast<TextureId>(first_sheet + image->sheet), image->rect),
                     to_units * Affine::translation(corner + image->offset)});
            }
        }
    }

    [[nodiscard]] Diagnostic error(std::string message, Cause cause = Cause::bad_data) const {
        return file_error(asset_.name(), std::move(message), cause);
    }

    const Asset& asset_;
    const BakeOptions& options_;
    Renderer renderer_;
    SkeletonPose pose_;
    DrawList list_;
    Packer packer_;
    std::vector<Vec2> corners_;  ///< Of each picture given to the packer, in texels.
    double drawn_pixels_ = 0;
};

}  // namespace
}  // namespace detail

Result<Asset> bake(const Asset& asset, const BakeOptions& options) {
    if (asset.skeleton() == nullptr) return asset;
    return detail::catch_out_of_memory(asset.name(), [&] { return detail::Baker{asset, options}.run(); });
}

}  // namespace kineo
