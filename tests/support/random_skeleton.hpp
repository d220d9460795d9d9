#pragma once

#include <algorithm>
#include <random>
#include <string>

#include "kineo/model/asset_builder.hpp"

namespace kineo::test {

/// A skeleton with every inherit mode, rule and kind of constraint, and three clips. It is the same on every platform:
/// the standard fixes the engine's numbers, and the order of the items in braces.
class RandomSkeleton {
public:
    /// In a degenerate one, a third of all numbers are 0.
    explicit RandomSkeleton(std::uint32_t seed, bool degenerate = false) : random_{seed}, degenerate_{degenerate} {
        skeleton_.rules = {pick(Recovery::approximate_by_inherit),
                           flag(),
                           flag(),
                           flag(),
                           flag(),
                           flag(),
                           flag(),
                           flag(),
                           flag(),
                           flag(),
                           flag(),
                           flag()};
        for (std::uint32_t i = 0; i < bone_count; ++i) add_bone(i);
        add_slot({.kind = AttachmentKind::path,
                  .vertices = weighted(9),
                  .closed = flag(),
                  .constant_speed = flag(),
                  .lengths = SkeletonBuilder::append(skeleton_.numbers, {number(0, 40), number(40, 80), 120})});
        add_slot({.kind = AttachmentKind::box, .vertices = weighted(21)});
        add_slot({.kind = AttachmentKind::clipping, .vertices = weighted(5)});
        add_slot({.kind = AttachmentKind::point, .position = point()});
        skeleton_.default_set = skeleton_.add("default", AttachmentSet{.entries = {0, 4}});
        for (int i = 0; i < 12; ++i) add_constraint(pick(ConstraintKind::slider));
        for (int i = 0; i < 3; ++i) add_clip();
    }

    [[nodiscard]] Asset build() const {
        AssetBuilder builder;
        builder.clips = clips_;
        builder.skeleton = skeleton_;
        return *builder.build();
    }

private:
    static constexpr std::uint32_t bone_count = 21;

    std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(random_() % count); }
    bool flag() { return below(2) == 0; }
    template <class Enum>
    Enum pick(Enum last) {
        return static_cast<Enum>(below(static_cast<std::uint32_t>(last) + 1));
    }
    float number(float low, float high) {
        return degenerate_ && below(3) == 0 ? 0 : low + (high - low) * static_cast<float>(below(1000)) / 999;
    }
    float share() { return number(0, 1); }
    float scale() { return below(6) == 0 ? number(-1.3F, -0.7F) : number(0.7F, 1.3F); }
    Vec2 point() { return {number(-40, 40), number(-40, 40)}; }
    BoneId any_bone() { return BoneId{below(bone_count)}; }
    BoneTransform transform() {
        return {number(-40, 40), number(-40, 40),     number(-4, 4),      scale(),
                scale(),         number(-0.3F, 0.3F), number(-0.3F, 0.3F)};
    }

    void add_bone(std::uint32_t i) {
        Bone bone{.parent = i == 0 ? BoneId::none : BoneId{below(i)}, .setup = transform(), .length = number(5, 50)};
        if (flag()) bone.setup.scale_y = bone.setup.scale_x;
        if (below(3) == 0) bone.inherit = pick(Inherit::angle);
        bone.needs_set = degenerate_ && below(8) == 0;
        skeleton_.add("bone " + std::to_string(i), bone);
    }

    Vertices weighted(std::uint32_t count) {
        std::vector<std::uint32_t> counts(count);
        std::vector<Influence> influences;
        for (std::uint32_t& each : counts) {
            each = 1 + below(3);
            for (std::uint32_t i = 0; i < each; ++i) influences.push_back({point(), any_bone(), share()});
        }
        return {{},
                SkeletonBuilder::append(skeleton_.indices, counts),
                SkeletonBuilder::append(skeleton_.influences, influences)};
    }

    void add_slot(const Attachment& attachment) {
        const SlotId slot = skeleton_.add("slot", Slot{.bone = any_bone()});
        skeleton_.slots.back().placeholder = skeleton_.add("key", Placeholder{.slot = slot});
        skeleton_.set_entries.push_back({skeleton_.slots.back().placeholder, skeleton_.add("shape", attachment)});
    }

    template <class Settings>
    static std::uint32_t push(std::vector<Settings>& array, const Settings& settings) {
        return SkeletonBuilder::append(array, {settings}).first;
    }

    TransformSettings transform_settings() {
        const bool local = flag();
        const PropertyMapping mapping{pick(BoneProperty::shear_y), pick(BoneProperty::shear_y), share(), share(),
                                      share()};
        return {
            transform(), local, local, flag(), flag(), flag(), SkeletonBuilder::append(skeleton_.mappings, {mapping})};
    }

    void add_constraint(ConstraintKind kind) {
        Constraint constraint{.kind = kind, .target = any_bone()};
        constraint.setup = {share(),
                            number(0, 9),
                            share(),
                            share(),
                            share(),
                            share(),
                            share(),
                            share(),
                            share(),
                            share(),
                            share(),
                            number(50, 200),
                            number(0.7F, 0.95F),
                            1,
                            number(-9, 9),
                            number(0, 20),
                            share(),
                            flag(),
                            flag(),
                            flag()};
        std::vector<BoneId> bones{any_bone(), BoneId{1 + below(bone_count - 1)}};
        SkeletonBuilder& s = skeleton_;
        switch (kind) {
            case ConstraintKind::ik:
                bones[0] = s[bones[1]].parent;
                bones.resize(1 + below(2));
                constraint.settings = push(s.ik_settings, {pick(StretchY::volume), below(4) == 0});
                break;
            case ConstraintKind::transform:
                constraint.settings = push(s.transform_settings, transform_settings());
                break;
            case ConstraintKind::path:
                constraint.target = s.slots[0].bone;
                constraint.settings =
                    push(s.path_settings, {SlotId{0}, pick(PathPosition::fraction), pick(PathSpacing::proportional),
                                           pick(PathRotation::chain_scale), share()});
                break;
            case ConstraintKind::physics:
                bones = {constraint.target};
                constraint.settings =
                    push(s.physics_settings, {share(), share(), share(), share(), share(), number(500, 5000),
                                              number(50, 150), 20 + below(100), pick(StretchY::volume), flag()});
                break;
            case ConstraintKind::slider:
                bones.clear();
                constraint.settings = push(
                    s.slider_settings,
                    {ClipId{below(3)}, flag(), flag(), pick(BoneProperty::shear_y), flag(), share(), share(), share()});
                break;
        }
        constraint.bones = SkeletonBuilder::append(s.bone_lists, bones);
        s.add("constraint", constraint);
    }

    void add_clip() {
        std::vector<SkeletonTimeline> timelines;
        for (std::uint32_t bone = below(2); bone < bone_count; bone += 2) {
            std::vector<TimelineKey> keys;
            for (std::uint32_t ms = below(100); ms <= 1000; ms += 50 + below(400)) {
                keys.push_back({std::chrono::milliseconds{ms}, number(0.5F, 1.5F), 0, Interpolation::bezier,
                                SkeletonBuilder::append(skeleton_.positions, {{0.25F, share()}, {0.75F, share()}})});
            }
            timelines.push_back({pick(Channel::shear_y), bone, SkeletonBuilder::append(skeleton_.keys, keys)});
        }
        ClipDraft& clip = clips_.emplace_back();
        clip.name = std::to_string(clips_.size());
        clip.frames = event_frames(std::chrono::seconds{1}, {{std::chrono::milliseconds{300}, {"step"}}});
        clip.timelines = SkeletonBuilder::append(skeleton_.timelines, timelines);
    }

    std::mt19937 random_;
    bool degenerate_;
    SkeletonBuilder skeleton_;
    std::vector<ClipDraft> clips_;
};

}  // namespace kineo::test
