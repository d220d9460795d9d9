#include "kineo/model/skeleton.hpp"

#include "model/skeleton_data.hpp"

namespace kineo {
namespace {

template <class Id, class Item>
Id find_named(const Skeleton& skeleton, std::span<const Item> items, std::string_view name) {
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        if (skeleton.name(items[i]) == name) return Id{i};
    }
    return Id::none;
}

template <class Id, class Item>
Id add_named(std::vector<Item>& items, NameRef name, const Item& item) {
    items.emplace_back(item).name = name;
    return static_cast<Id>(items.size() - 1);
}

}  // namespace

BoneId Skeleton::find_bone(std::string_view wanted) const { return find_named<BoneId>(*this, bones, wanted); }
SlotId Skeleton::find_slot(std::string_view wanted) const { return find_named<SlotId>(*this, slots, wanted); }

AttachmentSetId Skeleton::find_set(std::string_view wanted) const {
    return find_named<AttachmentSetId>(*this, sets, wanted);
}

ConstraintId Skeleton::find_constraint(std::string_view wanted) const {
    return find_named<ConstraintId>(*this, constraints, wanted);
}

PlaceholderId Skeleton::find_placeholder(SlotId slot, std::string_view wanted) const {
    for (std::uint32_t i = 0; i < placeholders.size(); ++i) {
        if (placeholders[i].slot == slot && name(placeholders[i]) == wanted) return PlaceholderId{i};
    }
    return PlaceholderId::none;
}

NameRef SkeletonBuilder::add_name(std::string_view text) { return {append(characters, text)}; }

BoneId SkeletonBuilder::add(std::string_view item_name, Bone bone) {
    return add_named<BoneId>(bones, add_name(item_name), bone);
}

SlotId SkeletonBuilder::add(std::string_view item_name, Slot slot) {
    return add_named<SlotId>(slots, add_name(item_name), slot);
}

PlaceholderId SkeletonBuilder::add(std::string_view item_name, Placeholder placeholder) {
    return add_named<PlaceholderId>(placeholders, add_name(item_name), placeholder);
}

AttachmentId SkeletonBuilder::add(std::string_view item_name, Attachment attachment) {
    return add_named<AttachmentId>(attachments, add_name(item_name), attachment);
}

AttachmentSetId SkeletonBuilder::add(std::string_view item_name, AttachmentSet set) {
    return add_named<AttachmentSetId>(sets, add_name(item_name), set);
}

ConstraintId SkeletonBuilder::add(std::string_view item_name, Constraint constraint) {
    return add_named<ConstraintId>(constraints, add_name(item_name), constraint);
}

Skeleton detail::view_of(const SkeletonBuilder& builder) {
    Skeleton view{{.default_set = builder.default_set, .rules = builder.rules}};
    for_each_array([](auto& span, const auto& array) { span = array; }, view, builder);
    return view;
}

SkeletonBuilder detail::copy_of(const Skeleton& skeleton) {
    SkeletonBuilder copy{{.default_set = skeleton.default_set, .rules = skeleton.rules}};
    for_each_array([](auto& array, auto span) { array.assign(span.begin(), span.end()); }, copy, skeleton);
    return copy;
}

}  // namespace kineo
