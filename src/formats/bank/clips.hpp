#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <unordered_set>

#include "formats/common/texture_resolver.hpp"

// What the dialects have in common.
namespace kineo::detail::bank {

struct Grid {
    Size cell{};
    int columns = 1;
    int spacing = 0;
    int margin = 0;

    /// Reads the keys of `object`. Only the documented dialect requires a cell size and columns.
    [[nodiscard]] static Grid read(JsonValue object, bool required);

    [[nodiscard]] Rect rect(std::int64_t index) const;
    [[nodiscard]] Vec2 center() const {
        return {static_cast<float>(cell.width) / 2, static_cast<float>(cell.height) / 2};
    }
};

struct Sheet {
    std::optional<TextureId> texture{};  ///< None if its path was rejected or empty.
    Grid grid{};
    Vec2 hot_spot = grid.center();
};

/// Consecutive cells of a grid.
struct Cells {
    std::int64_t first = 0;
    std::int64_t count = 0;

    /// From an index and a count, by default 0 and 1. Nothing, with an error, if they are invalid.
    [[nodiscard]] static std::optional<Cells> counted(JsonValue first, JsonValue count);
    /// From two inclusive indices, by default 0. Nothing, with an error, if they are invalid.
    [[nodiscard]] static std::optional<Cells> between(JsonValue first, JsonValue last);
};

/// In seconds; a tenth by default.
[[nodiscard]] Flicks read_duration(JsonValue seconds);
[[nodiscard]] Vec2 read_point(JsonValue point, Vec2 fallback);
/// `speed` and `nextAnimation`.
void read_speed_and_next(JsonValue json, ClipDraft& clip);

/// Adds a bank's sheets and clips to the builder, with the checks that hold in every dialect.
class ClipBuilder {
public:
    /// Fills in a clip from its object, whose messages name the clip.
    using Fill = std::function<void(JsonValue json, ClipDraft& clip)>;

    ClipBuilder(ReadContext& context, Severity if_sheet_is_missing);

    [[nodiscard]] std::optional<TextureId> texture(JsonValue path);

    /// From an array of objects that have a `name`.
    void add_listed(JsonValue array, const Fill& fill);
    /// From an object whose keys are the names.
    void add_keyed(JsonValue object, const Fill& fill);

    /// Messages are about `json`.
    void add_cells(JsonValue json, ClipDraft& clip, const Sheet& sheet, std::optional<Cells> cells, Flicks duration);
    /// From an array of frames that each give their rectangle.
    void add_frames(JsonValue array, ClipDraft& clip, std::optional<TextureId> texture);

    static void report_no_frames(JsonValue json) { json.error("has no frames"); }

private:
    void add(JsonValue json, std::optional<std::string_view> name, const Fill& fill);
    [[nodiscard]] bool reserve_frames(JsonValue json, ClipDraft& clip, std::uint64_t frames);
    [[nodiscard]] FrameDraft frame(std::optional<TextureId> texture, const Rect& rect, Vec2 hot_spot, Flicks duration);

    ReadContext& context_;
    Severity if_sheet_is_missing_;
    TextureResolver textures_;
    FrameBudget budget_;
    std::unordered_set<std::string_view> names_;
};

}  // namespace kineo::detail::bank
