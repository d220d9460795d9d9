#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kineo/skeleton/blend.hpp"
#include "kineo/skeleton/skeleton_pose.hpp"
#include "support/loading.hpp"

namespace kineo::test::spine {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

/// A skeleton with the bones `root` and `arm` and the slot `hand`, and then these members.
inline std::string skeleton(std::string_view members = "", std::string_view version = "4.2.11") {
    std::string text = R"({"skeleton":{"spine":")";
    text.append(version).append(R"("},"bones":[{"name":"root"},{"name":"arm","parent":"root","x":10,"y":5}],)");
    text.append(R"("slots":[{"name":"hand","bone":"arm","attachment":"glove"}])");
    return text.append(members.empty() ? "" : ",").append(members).append("}");
}

/// The member that makes this the attachment `glove`.
inline std::string glove(std::string_view attachment) {
    return R"("skins":[{"name":"default","attachments":{"hand":{"glove":)" + std::string{attachment} + "}}}]";
}

inline std::string wave(std::string_view timelines) {
    return R"("animations":{"wave":{)" + std::string{timelines} + "}}";
}

inline SkeletonPose posed(const Asset& asset, double seconds = 0, std::vector<AttachmentSetId> sets = {}) {
    SkeletonPose pose;
    set_to_setup(pose.local, asset, sets);
    apply_clip(pose.local, {ClipId{0}, from_seconds(seconds)});
    solve(pose);
    return pose;
}

inline std::vector<float> flat(std::span<const Vec2> points) {
    std::vector<float> numbers;
    for (const Vec2 point : points) numbers.insert(numbers.end(), {point.x, point.y});
    return numbers;
}

inline auto near(const std::vector<float>& numbers) { return Pointwise(FloatNear(1e-3F), numbers); }

/// Loads `hero.json`, beside which is an atlas with the region `glove`.
class Spine : public Loading {
protected:
    Spine() { files.add("hero.atlas", "sheet.png\nsize: 96, 64\nglove\nbounds: 2, 4, 20, 10\n"); }

    Asset clean(std::string text) { return load_clean("hero.json", std::move(text)); }

    /// Fails the test if it loads.
    std::string error_of(std::string text, const std::string& path = "hero.json") {
        const Result<Asset> result = load_text(path, std::move(text));
        EXPECT_FALSE(result);
        return to_string(result.diagnostics());
    }

    /// Fails the test unless it loads.
    std::string warning_of(std::string text, const std::string& path = "hero.json") {
        const Result<Asset> result = load_text(path, std::move(text));
        EXPECT_TRUE(result) << to_string(result.diagnostics());
        return to_string(result.diagnostics());
    }
};

}  // namespace kineo::test::spine
