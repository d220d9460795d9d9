#pragma once

#include <cstdint>
#include <vector>

#include "kineo/skeleton/blend.hpp"
#include "model/skeleton_data.hpp"
#include "skeleton/line_table.hpp"

namespace kineo::detail {

/// A timeline, and the column of a `ClipTable` that samples it.
struct Column : SkeletonTimeline {
    Flicks first_time{};
    std::uint32_t column = 0;
};

/// One clip's timelines, arranged for sampling.
///
/// The column of a number holds the number itself, with a bone's setup value already applied. The column of any other
/// channel holds the index of the current key. A deform has a second column, for the share of the next key.
struct ClipTable : LazyTable::Base {
    struct Source {
        const Skeleton& skeleton;
        Range timelines;
        bool last_pass;
    };
    explicit ClipTable(const Source& source);

    LineTable lines;
    std::vector<Column> bones;               ///< The first columns: numbers of bones.
    std::vector<std::uint32_t> bone_places;  ///< For each, its index in `BoneColumns::all`.
    Flicks all_bones_set{};                  ///< From this time on, each of them sets its value.
    std::vector<Column> wrapped;             ///< Those of them that wrap.
    std::vector<Column> others;              ///< In the order in which they apply.
    std::vector<SkeletonTimeline> resets;
};

/// What blending derives from a skeleton. A clip's table is built when the clip is first sampled.
class BlendTables : public LazyTable::Base {
public:
    explicit BlendTables(const AssetData& asset);

    /// `asset` has a skeleton.
    [[nodiscard]] static const BlendTables& of(const AssetData& asset) {
        return asset.skeleton->blend_tables.get<BlendTables>(asset);
    }

    /// The clip exists.
    [[nodiscard]] const ClipTable& clip(ClipId id, bool last_pass) const {
        const Tables& tables = clips_[index(id)];
        const bool differs = last_pass && tables.closes_loop;
        return (differs ? tables.last_pass : tables.usual)
            .get<ClipTable>(ClipTable::Source{skeleton_, tables.timelines, differs});
    }

    /// The setup pose, but for the asset, the outfit and the attachments.
    [[nodiscard]] const LocalPose& setup() const { return setup_; }

private:
    struct Tables {
        Range timelines;
        bool closes_loop = false;
        LazyTable usual;
        LazyTable last_pass;
    };

    const Skeleton& skeleton_;
    std::vector<Tables> clips_;
    LocalPose setup_;
};

}  // namespace kineo::detail
