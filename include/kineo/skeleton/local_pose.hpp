#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kineo/model/asset.hpp"
#include "kineo/model/skeleton.hpp"

namespace kineo {

/// The local transforms of all bones, as one column of floats for each of the channels `x` to `shear_y`.
class BoneColumns {
public:
    /// Each column is padded to a multiple of this, with bones that change nothing.
    static constexpr std::size_t padding = 16;
    static constexpr std::size_t channels = 7;
    [[nodiscard]] static constexpr std::size_t padded(std::size_t bones) {
        return (bones + padding - 1) / padding * padding;
    }

    BoneColumns() = default;
    /// The setup pose.
    explicit BoneColumns(std::span<const Bone> bones);

    [[nodiscard]] BoneTransform get(BoneId bone) const {
        const float* at = &values_[static_cast<std::uint32_t>(bone)];
        const std::size_t n = stride_;
        return {at[0], at[n], at[2 * n], at[3 * n], at[4 * n], at[5 * n], at[6 * n]};
    }
    void set(BoneId bone, const BoneTransform& local) {
        float* at = &values_[static_cast<std::uint32_t>(bone)];
        const std::size_t n = stride_;
        at[0] = local.x, at[n] = local.y, at[2 * n] = local.rotation;
        at[3 * n] = local.scale_x, at[4 * n] = local.scale_y, at[5 * n] = local.shear_x, at[6 * n] = local.shear_y;
    }

    /// One channel of every bone, with the padding.
    [[nodiscard]] std::span<float> column(Channel channel) {
        return all().subspan(static_cast<std::size_t>(channel) * stride_, stride_);
    }
    [[nodiscard]] std::span<const float> column(Channel channel) const {
        return all().subspan(static_cast<std::size_t>(channel) * stride_, stride_);
    }
    /// The columns, end to end.
    [[nodiscard]] std::span<float> all() { return values_; }
    [[nodiscard]] std::span<const float> all() const { return values_; }

    friend bool operator==(const BoneColumns&, const BoneColumns&) = default;

private:
    std::vector<float> values_;
    std::size_t stride_ = 0;
};

/// The sets that are worn, and what follows from them.
struct Outfit {
    std::vector<AttachmentSetId> sets{};             ///< Lowest first, without the default set.
    std::vector<AttachmentId> attachments{};         ///< For each placeholder.
    std::vector<std::uint8_t> active_bones{};        ///< For each bone, 0 or 1.
    std::vector<std::uint8_t> active_constraints{};  ///< Likewise. One whose target is not active is not.
};

/// What clips have set on one attachment.
struct AttachmentValues {
    Range deform{};                      ///< In `LocalPose::offsets`; empty if there is none.
    std::optional<SequenceMode> mode{};  ///< Nothing if it shows its setup picture.
    std::uint64_t step = 0;              ///< How far its sequence has played, in pictures.
    bool keyed = false;                  ///< It is among `LocalPose::keyed_attachments`.
};

/// Everything that clips can set on a skeleton, before any constraint: what blending gives and solving takes.
///
/// It is the caller's buffer. One can serve any number of characters in turn, and allocates only while it grows. Change
/// its values freely, but not the sizes of its arrays.
struct LocalPose {
    Asset asset{};  ///< Whose skeleton it poses.
    Outfit outfit{};

    BoneColumns bones{};
    std::vector<Inherit> inherit{};               ///< For each bone.
    std::vector<AttachmentId> attachments{};      ///< For each slot: what it shows if its bone is active, or `none`.
    std::vector<SlotColors> colors{};             ///< For each slot.
    std::vector<SlotId> draw_order{};             ///< Back to front.
    std::vector<ConstraintValues> constraints{};  ///< For each constraint.

    // `deform` and `picture` read these.
    std::vector<AttachmentValues> attachment_values{};  ///< For each attachment.
    std::vector<AttachmentId> keyed_attachments{};      ///< Those whose values are set.
    std::vector<float> offsets{};

    // Working memory.
    std::vector<float> samples{};
    std::vector<SlotId> reordered{};

    /// What is added to the attachment's vertices: `Vertices::deform_size` numbers, or none.
    [[nodiscard]] std::span<const float> deform(AttachmentId attachment) const;
    /// The picture that a quad or a mesh now has.
    [[nodiscard]] const AttachmentPicture& picture(AttachmentId attachment) const;
};

}  // namespace kineo
