#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include "formats/common/format.hpp"
#include "formats/spine/timeline_kinds.hpp"
#include "formats/spine/version.hpp"
#include "kineo/model/skeleton.hpp"

// The JSON and the binary reader only decode. They give what they find, in the file's own space and units, to a
// `SetupBuilder`, a `SkinBuilder` and a `ClipBuilder`. Names refer to the reader's text.
namespace kineo::detail::spine {

/// In the binary form's order.
inline constexpr std::array blend_modes{Blend::normal, Blend::add, Blend::multiply, Blend::screen};
/// In the order of `ConstraintKind`.
inline constexpr std::array<std::string_view, 5> constraint_kinds{"ik", "transform", "path", "physics", "slider"};

using KeyValues = std::array<float, most_fields>;

struct FileConstraint {
    /// In the order of `ConstraintKind`.
    using Settings = std::variant<IkSettings, TransformSettings, PathSettings, PhysicsSettings, SliderSettings>;

    std::string_view name{};
    std::int64_t order = 0;
    bool needs_set = false;
    std::vector<BoneId> bones{};
    BoneId target = BoneId::none;  ///< Not for a path or physics.
    ConstraintValues setup{};
    Settings settings{};
    std::vector<PropertyMapping> mappings{};
    std::bitset<physics_timelines.size()> global{};  ///< The physics settings that a timeline with no name sets.

    [[nodiscard]] ConstraintKind kind() const { return static_cast<ConstraintKind>(settings.index()); }
    /// From the values of `transform_mixes`.
    void set_mixes(const KeyValues& mixes);
};

/// Adds bones, slots and constraints to the context's skeleton, and counts all of the skeleton against the limits.
class SetupBuilder {
public:
    SetupBuilder(ReadContext& read_context, Version file_version);

    /// Each gives `none` if the name is taken.
    [[nodiscard]] BoneId add_bone(std::string_view name, Bone bone);
    [[nodiscard]] SlotId add_slot(std::string_view name, Slot slot, std::optional<std::string_view> attachment_key,
                                  Color color, std::optional<Color> dark);
    /// Call it once, with all of them in the file's order.
    void add_constraints(std::span<const FileConstraint> constraints);

    /// Each gives `none` if there is none of that name.
    [[nodiscard]] BoneId find_bone(std::string_view name) const;
    [[nodiscard]] SlotId find_slot(std::string_view name) const;
    [[nodiscard]] ConstraintId find_constraint(ConstraintKind kind, std::string_view name) const;

    /// In the file's order: all of them, or those of one kind.
    [[nodiscard]] std::span<const ConstraintId> constraints() const { return constraints_; }
    [[nodiscard]] std::span<const ConstraintId> constraints(ConstraintKind kind) const {
        return constraints_by_kind_[static_cast<std::size_t>(kind)];
    }
    /// The physics constraints that a timeline with no name applies to, by its index in `physics_timelines`.
    [[nodiscard]] std::span<const ConstraintId> global_physics(std::size_t timeline) const {
        return global_physics_[timeline];
    }

    /// The placeholder for a key of a slot, added if it is new; `none` for no key.
    [[nodiscard]] PlaceholderId placeholder(SlotId slot, std::optional<std::string_view> key);

    /// What a text counts for against `Limits::parts`.
    [[nodiscard]] static std::uint64_t parts_for(std::string_view text) { return text.size() / sizeof(Part); }

    [[nodiscard]] Place place() const { return {std::string{context.input.path()}}; }
    [[nodiscard]] bool failed() const { return context.diagnostics.has_errors(); }

    ReadContext& context;
    SkeletonBuilder& skeleton;
    const Version version;
    Rect bounds{};  ///< Of the setup pose, as the file gives them.
    float reference_scale = 100;

private:
    ConstraintId add_constraint(const FileConstraint& from);
    std::size_t add_settings(IkSettings settings, const FileConstraint& from);
    std::size_t add_settings(TransformSettings settings, const FileConstraint& from);
    std::size_t add_settings(PathSettings settings, const FileConstraint& from);
    std::size_t add_settings(PhysicsSettings settings, const FileConstraint& from);
    std::size_t add_settings(SliderSettings settings, const FileConstraint& from);

    std::unordered_map<std::string_view, BoneId> bones_;
    std::unordered_map<std::string_view, SlotId> slots_;
    std::map<std::pair<SlotId, std::string_view>, PlaceholderId> placeholders_;
    std::map<std::pair<ConstraintKind, std::string_view>, ConstraintId> constraints_by_name_;
    std::vector<ConstraintId> constraints_;
    std::array<std::vector<ConstraintId>, std::variant_size_v<FileConstraint::Settings>> constraints_by_kind_;
    std::array<std::vector<ConstraintId>, physics_timelines.size()> global_physics_;
};

/// The id under a key of a map, or `none`.
template <class Map>
[[nodiscard]] auto id_in(const Map& map, const typename Map::key_type& key) {
    const auto found = map.find(key);
    return found != map.end() ? found->second : Map::mapped_type::none;
}

template <class Id>
[[nodiscard]] constexpr std::uint32_t index_of(Id id) {
    return static_cast<std::uint32_t>(id);
}

}  // namespace kineo::detail::spine
