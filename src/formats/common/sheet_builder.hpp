#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/format.hpp"
#include "formats/common/texture_resolver.hpp"

// Code shared by the readers of sprite sheets. The origin starts at the top-left of the untrimmed frame.
namespace kineo::detail::sheets {

/// For formats that store no timing.
inline constexpr Flicks default_frame_time = Flicks{std::chrono::seconds{1}} / 24;

/// The names of the point that a packer's pivot becomes, and of the Aseprite slice whose pivot is the origin.
inline constexpr std::string_view pivot_name = "pivot";
inline constexpr std::string_view origin_name = "origin";

/// One packed picture on a sheet.
struct Sprite {
    std::string name{};
    std::optional<TextureId> texture{};
    Rect stored{};
    bool rotated = false;  ///< Stored rotated 90 degrees clockwise.
    Vec2 offset{};         ///< Of the trimmed picture, upright.
    std::optional<Vec2> untrimmed_size{};
    bool flip_x = false;  ///< Within the untrimmed frame, once it is upright.
    bool flip_y = false;
    bool is_name_generated = false;
};

/// A sprite as a frame, which any number of clips may copy.
struct SheetFrame {
    std::string name{};
    FrameDraft frame{};
    Rect box{};
    std::vector<std::size_t> named_regions{};  ///< Indices into the builder's `named_regions`.
};

/// A clip, as indices into a list of `SheetFrame`.
struct Sequence {
    std::string name{};
    std::vector<std::size_t> sheet_frames{};
    bool loop = true;
    Place place{};
    double speed = 1;
};

/// Adds a sheet's regions and clips to the context's builder, within the limits.
class SheetBuilder {
public:
    explicit SheetBuilder(ReadContext& context);

    /// Finds the picture that `file` names as `written`. Exporters often write a wrong name, so likely ones are tried
    /// too.
    [[nodiscard]] TextureId find_picture(std::string_view file, std::string_view written, const Place& place);

    /// Also adds it as a named region. With no `duration` it lasts `default_frame_time`.
    [[nodiscard]] SheetFrame add_sprite(Sprite sprite, std::optional<Flicks> duration = {});
    /// Moves the frame's content and its named regions so that `origin` becomes (0, 0).
    void move_origin(SheetFrame& sheet_frame, Vec2 origin) const;
    /// `center_rect` is the part that stretches, in the untrimmed frame.
    void set_nine_slice(FrameDraft& frame, const Rect& center_rect) const;

    /// Counts a shape, point or event against `Limits::parts`, by its size in memory. False once a limit is exceeded.
    [[nodiscard]] bool count_extra(std::string_view name);
    /// Counts frames against `Limits::frames`. False once a limit is exceeded.
    [[nodiscard]] bool count_frames(std::uint64_t count, const Place& place);
    /// Only the first call adds an error.
    void report_over_limit(const Place& place, std::string message);
    /// Call `count_frames` for it first.
    void add_clip(const Sequence& sequence, std::span<const SheetFrame> sheet_frames);

    [[nodiscard]] ReadContext& context() const { return context_; }
    [[nodiscard]] TextureResolver& textures() { return textures_; }

private:
    ReadContext& context_;
    TextureResolver textures_;
    FrameBudget frames_;
    std::uint64_t extras_ = 0;
    bool over_limit_ = false;
};

}  // namespace kineo::detail::sheets
