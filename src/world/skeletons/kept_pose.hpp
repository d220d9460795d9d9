#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "kineo/skeleton/skeleton_pose.hpp"

namespace kineo::detail {

/// A sprite's latest pose. A copy of the world works out its own, in the memory that it has.
class KeptPose {
public:
    KeptPose() = default;
    KeptPose(const KeptPose& /*other*/) {}
    // NOLINTNEXTLINE(cert-oop54-cpp, bugprone-unhandled-self-assignment): it copies nothing.
    KeptPose& operator=(const KeptPose& /*other*/) {
        discard();
        return *this;
    }
    KeptPose(KeptPose&&) noexcept = default;
    KeptPose& operator=(KeptPose&&) noexcept = default;
    ~KeptPose() = default;

    /// Whether the pose was last renewed with this number, and not discarded since.
    [[nodiscard]] bool is_for(std::uint64_t version) const { return version_ == version; }
    void discard() { version_.reset(); }

    /// The buffer to write the new pose to. One that a `PlacedPose` still holds is left to it.
    [[nodiscard]] SkeletonPose& renew(std::uint64_t version) {
        if (pose_.use_count() != 1) pose_ = std::make_shared<SkeletonPose>();
        version_ = version;
        return *pose_;
    }

    [[nodiscard]] const SkeletonPose& operator*() const { return *pose_; }
    [[nodiscard]] std::shared_ptr<const SkeletonPose> share() const { return pose_; }

private:
    std::shared_ptr<SkeletonPose> pose_;
    std::optional<std::uint64_t> version_;
};

}  // namespace kineo::detail
