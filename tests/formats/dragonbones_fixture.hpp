#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kineo/skeleton/skeleton_player.hpp"
#include "support/loading.hpp"

namespace kineo::test::dragonbones {

using testing::ElementsAre;
using testing::HasSubstr;

/// A file at 10 frames a second.
inline std::string file_of(std::string_view armatures) {
    return R"({"version":"5.5","frameRate":10,"armature":[)" + std::string{armatures} + "]}";
}

/// The bones `root` and `arm`, the slots `hand` and `hat`, these displays for `hand`, and then these members.
inline std::string armature(std::string_view members = "", std::string_view displays = R"({"name":"glove"})",
                            std::string_view name = "hero") {
    std::string text = R"({"name":")";
    text.append(name).append(R"(","bone":[{"name":"root"},{"name":"arm","parent":"root","transform":{"x":10}}],)");
    text.append(R"("slot":[{"name":"hand","parent":"arm"},{"name":"hat","parent":"root"}],)");
    text.append(R"("skin":[{"slot":[{"name":"hat","display":[{"name":"cap"}]},{"name":"hand","display":[)");
    return text.append(displays).append("]}]}]").append(members.empty() ? "" : ",").append(members).append("}");
}

/// The member for one clip, `wave`, of ten frames.
inline std::string wave(std::string_view members) {
    return R"("animation":[{"name":"wave","duration":10,)" + std::string{members} + "}]";
}

inline SkeletonPose pose_of(const SkeletonPlayer& player) {
    SkeletonPose pose;
    player.pose(pose);
    return pose;
}

inline SkeletonPlayer played(const Asset& asset, double seconds, ClipRef clip = ClipId{0}) {
    SkeletonPlayer player{asset};
    EXPECT_TRUE(player.play(clip));
    player.advance(seconds);
    return player;
}

inline Affine bone_of(const SkeletonPlayer& player, std::string_view bone = "arm") {
    return pose_of(player)[player.asset().skeleton()->find_bone(bone)];
}

inline std::vector<float> corners_of(const SkeletonPlayer& player, std::string_view slot = "hand") {
    std::vector<float> numbers;
    for (const Vec2 point : pose_of(player).vertices(player.asset().skeleton()->find_slot(slot))) {
        numbers.insert(numbers.end(), {point.x, point.y});
    }
    return numbers;
}

/// `slot=attachment` for each picture, back to front.
inline std::vector<std::string> drawn(const SkeletonPlayer& player) {
    const SkeletonPose pose = pose_of(player);
    const Skeleton& skeleton = *player.asset().skeleton();
    std::vector<std::string> names;
    for (const SlotId slot : pose.shown().draw_order) {
        const AttachmentId shown = pose.attachment(slot);
        if (shown == AttachmentId::none || skeleton[shown].pictures.count == 0) continue;
        names.push_back(std::string{skeleton.name(slot)}.append("=").append(skeleton.name(shown)));
    }
    return names;
}

inline auto near(const std::vector<float>& numbers) { return testing::Pointwise(testing::FloatNear(2e-3F), numbers); }

/// Loads `hero_ske.json`, beside which is an atlas with the regions `glove`, `fist` and `cap`.
class DragonBones : public Loading {
protected:
    DragonBones() {
        files.add("hero_tex.json", R"({"imagePath":"sheet.png","SubTexture":[
            {"name":"glove","x":2,"y":4,"width":20,"height":10},
            {"name":"fist","x":30,"y":4,"width":6,"height":8,"rotated":true,
             "frameX":-1,"frameY":-2,"frameWidth":12,"frameHeight":10},
            {"name":"cap","x":50,"y":4,"width":4,"height":4}]})");
    }

    Asset clean(std::string_view armatures) { return load_clean("hero_ske.json", file_of(armatures)); }

    /// Fails the test if it loads.
    std::string error_of(std::string bytes) {
        const Result<Asset> result = load_text("hero_ske.json", std::move(bytes));
        EXPECT_FALSE(result);
        return to_string(result.diagnostics());
    }

    /// Fails the test unless it loads.
    std::string warning_of(std::string bytes) {
        const Result<Asset> result = load_text("hero_ske.json", std::move(bytes));
        EXPECT_TRUE(result) << to_string(result.diagnostics());
        return to_string(result.diagnostics());
    }
};

}  // namespace kineo::test::dragonbones
