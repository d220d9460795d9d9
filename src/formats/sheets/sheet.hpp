#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/format.hpp"
#include "formats/common/textures.hpp"

// What every sprite sheet has in common. Until it is moved, the origin is the top-left of the untrimmed frame.
namespace kineo::sheets {

/// Of the formats that have no timing.
inline constexpr Flicks usual_frame_time = Flicks{std::chrono::seconds{1}} / 24;

/// The names of the point that a packer's pivot becomes, and of the Aseprite slice whose pivot is the origin.
inline constexpr std::string_view pivot_name = "pivot";
inline constexpr std::string_view origin_name = "origin";

/// A picture as a packer left it.
struct Sprite {
    std::string name{};
    std::optional<TextureId> texture{};
    Rect stored{};
    bool rotated = false;  ///< Stored a quarter turn clockwise.
    Vec2 offset{};         ///< Of the trimmed picture, upright.
    std::optional<Vec2> untrimmed_size{};
    bool flip_x = false;  ///< Within the untrimmed frame, once it is upright.
    bool flip_y = false;
    bool is_name_generated = false;
};

/// A sprite as a frame, which any number of clips may copy.
struct Still {
    std::string name{};
    FrameDraft frame{};
    Rect box{};
    std::vector<std::size_t> named_regions{};  ///< Those of its parts, as positions in the builder's.
};

/// A clip, as positions in a list of stills.
struct Sequence {
    std::string name{};
    std::vector<std::size_t> stills{};
    bool loop = true;
    Place place{};
    double speed = 1;
};

/// Adds a sheet's regions and clips to a reading, within its limits.
class Sheet {
public:
    explicit Sheet(detail::Reading& reading);

    /// The picture that the file at `file` calls `written`. Exporters name it badly, so likely names are tried too.
    [[nodiscard]] TextureId find_picture(std::string_view file, std::string_view written, const Place& place);

    /// Also adds it as a named region. With no `duration` it lasts `usual_frame_time`.
    [[nodiscard]] Still add_sprite(Sprite sprite, std::optional<Flicks> duration = {});
    /// Moves all that the still holds, and its named regions, so that `origin` comes to (0, 0).
    void move_origin(Still& still, Vec2 origin) const;
    /// `middle` is the part that stretches, in the untrimmed frame.
    void set_nine_slice(FrameDraft& frame, const Rect& middle) const;

    /// Counts a shape, point or event as the parts that would fill its memory. False once a limit has been passed.
    [[nodiscard]] bool take_extra(std::string_view name);
    /// False, with an error the first time, if that many frames are too many.
    [[nodiscard]] bool take_frames(std::uint64_t count, const Place& place);
    /// Reports that a limit is passed, unless one has been.
    void refuse(const Place& place, std::string message);
    /// Its frames must have been taken.
    void add_clip(const Sequence& sequence, std::span<const Still> stills);

    [[nodiscard]] detail::Reading& reading() const { return reading_; }
    [[nodiscard]] detail::Textures& textures() { return textures_; }

private:
    detail::Reading& reading_;

    detail::Textures textures_;
    detail::FrameBudget frames_;
    std::uint64_t extras_ = 0;
    bool over_limit_ = false;
};

}  // namespace kineo::sheets
