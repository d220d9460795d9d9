#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "kineo/model/bones.hpp"
#include "kineo/model/constraints.hpp"
#include "kineo/model/nested.hpp"
#include "kineo/model/timelines.hpp"

namespace kineo {

/// Everything in a skeleton, as flat arrays of plain structs. `Array` is a span in a `Skeleton`, and a vector in a
/// `SkeletonBuilder`.
template <template <class> class Array>
struct SkeletonArrays {
    Array<Bone> bones{};  ///< Parents first.
    Array<Slot> slots{};  ///< Back to front, in the setup pose.
    Array<Placeholder> placeholders{};
    Array<Attachment> attachments{};
    Array<AttachmentSet> sets{};
    Array<Constraint> constraints{};  ///< In the order in which they run.
    Array<NestedSkeleton> nested{};
    /// The names of the skeletons in its source file, its own first: see `LoadOptions::armature`. May be empty.
    Array<NameRef> armatures{};

    Array<IkSettings> ik_settings{};
    Array<TransformSettings> transform_settings{};
    Array<PathSettings> path_settings{};
    Array<PhysicsSettings> physics_settings{};
    Array<SliderSettings> slider_settings{};

    Array<SkeletonTimeline> timelines{};  ///< Each clip has a range of them: `Clip::timelines`.
    Array<TimelineKey> keys{};
    Array<Deform> deforms{};
    Array<Sequence> sequences{};
    Array<DrawOrder> orders{};
    Array<SlotFolder> folders{};

    // What the ranges in those refer to.
    Array<AttachmentPicture> pictures{};
    Array<Influence> influences{};
    Array<SetEntry> set_entries{};
    Array<PropertyMapping> mappings{};
    Array<SlotMove> slot_moves{};
    Array<NestedClip> nested_clips{};
    Array<BoneId> bone_lists{};
    Array<SlotId> slot_lists{};
    Array<ConstraintId> constraint_lists{};
    Array<Vec2> positions{};
    Array<std::uint32_t> indices{};
    Array<float> numbers{};
    Array<char> characters{};

    AttachmentSetId default_set = AttachmentSetId::none;  ///< Always worn, under all others.
    SkeletonRules rules{};

    /// The item with this id, which must exist.
    [[nodiscard]] const Bone& operator[](BoneId id) const { return bones[static_cast<std::uint32_t>(id)]; }
    [[nodiscard]] const Slot& operator[](SlotId id) const { return slots[static_cast<std::uint32_t>(id)]; }
    [[nodiscard]] const Placeholder& operator[](PlaceholderId id) const {
        return placeholders[static_cast<std::uint32_t>(id)];
    }
    [[nodiscard]] const Attachment& operator[](AttachmentId id) const {
        return attachments[static_cast<std::uint32_t>(id)];
    }
    [[nodiscard]] const AttachmentSet& operator[](AttachmentSetId id) const {
        return sets[static_cast<std::uint32_t>(id)];
    }
    [[nodiscard]] const Constraint& operator[](ConstraintId id) const {
        return constraints[static_cast<std::uint32_t>(id)];
    }
    [[nodiscard]] const NestedSkeleton& operator[](NestedId id) const { return nested[static_cast<std::uint32_t>(id)]; }

    /// The name of a bone, slot, placeholder, attachment, set, constraint or nested skeleton, given the item or its id.
    template <class Item>
    [[nodiscard]] std::string_view name(const Item& item) const {
        if constexpr (std::is_enum_v<Item>) {
            return name((*this)[item]);
        } else if constexpr (std::is_same_v<Item, NameRef>) {
            return {characters.data() + item.characters.first, item.characters.count};
        } else {
            return name(item.name);
        }
    }
};

namespace detail {
template <class T>
using ConstSpan = std::span<const T>;
template <class T>
using Vector = std::vector<T>;
}  // namespace detail

/// An asset's bones and all that hangs on them: see `Asset::skeleton`. Every id and range in it is valid.
struct Skeleton : SkeletonArrays<detail::ConstSpan> {
    /// The first with that name, or `none`. These are linear searches, so keep the result.
    [[nodiscard]] BoneId find_bone(std::string_view wanted) const;
    [[nodiscard]] SlotId find_slot(std::string_view wanted) const;
    [[nodiscard]] AttachmentSetId find_set(std::string_view wanted) const;
    [[nodiscard]] ConstraintId find_constraint(std::string_view wanted) const;
    [[nodiscard]] PlaceholderId find_placeholder(SlotId slot, std::string_view wanted) const;
};

/// The editable form of a `Skeleton`, for `AssetBuilder::skeleton`. `AssetBuilder::build` checks it.
struct SkeletonBuilder : SkeletonArrays<detail::Vector> {
    /// Each appends an item with this name, and returns its id.
    BoneId add(std::string_view item_name, Bone bone);
    SlotId add(std::string_view item_name, Slot slot);
    PlaceholderId add(std::string_view item_name, Placeholder placeholder);
    AttachmentId add(std::string_view item_name, Attachment attachment);
    AttachmentSetId add(std::string_view item_name, AttachmentSet set);
    ConstraintId add(std::string_view item_name, Constraint constraint);
    NameRef add_name(std::string_view text);

    /// Appends a timeline with these keys. `target` is an id, or a folder's index.
    template <class Id, class Keys = std::initializer_list<TimelineKey>>
    SkeletonTimeline& add_timeline(Channel channel, Id target, const Keys& its_keys) {
        timelines.push_back({channel, static_cast<std::uint32_t>(target), append(keys, its_keys)});
        return timelines.back();
    }

    /// Appends items to one of the arrays, and returns their range: `append(builder.positions, {{0, 0}, {8, 0}})`.
    template <class T, class Items = std::initializer_list<T>>
    static Range append(std::vector<T>& array, const Items& items) {
        const auto first = static_cast<std::uint32_t>(array.size());
        array.insert(array.end(), std::begin(items), std::end(items));
        return {first, static_cast<std::uint32_t>(array.size()) - first};
    }
};

}  // namespace kineo
