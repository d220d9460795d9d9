#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include "formats/spine/atlas.hpp"
#include "formats/spine/setup_builder.hpp"

namespace kineo::detail::spine {

/// In the binary form's order.
enum class AttachmentType : std::uint8_t { region, bounding_box, mesh, linked_mesh, path, point, clipping };

/// Numbered regions, such as `fire01` to `fire12`.
struct FileSequence {
    std::int64_t count = 1;
    std::int64_t start = 1;
    std::uint32_t digits = 0;
    std::uint32_t setup = 0;
};

/// The mesh that a linked mesh takes its shape from.
struct MeshLink {
    std::variant<std::string_view, AttachmentSetId> skin = "default";
    SlotId slot{};
    std::string_view key{};
    bool follows = true;
};

struct FileAttachment {
    AttachmentType type = AttachmentType::region;
    SlotId slot{};
    std::string_view key{};
    std::optional<std::string_view> name{};  ///< Else the key.
    std::optional<std::string_view> path{};  ///< The name of its atlas region; else its own.
    Color color = white;
    std::optional<FileSequence> sequence{};
    BoneTransform transform{};  ///< Of a region or a point.
    Vec2 size{};                ///< Of a region.
    MeshLink link{};
    /// Has the flags of a path or a clipping polygon, and the latter's end.
    Attachment flags{};

    std::size_t vertex_count = 0;
    bool weighted = false;
    /// Pairs of x and y. If weighted: for each vertex a count, and that many of bone, x, y and weight.
    std::vector<float> vertices{};
    std::vector<float> uvs{};
    std::vector<float> triangles{};
    std::vector<float> lengths{};
};

/// Adds skins, as attachment sets. It reads the atlas when the first region or mesh needs it.
class SkinBuilder {
public:
    explicit SkinBuilder(SetupBuilder& setup) : setup_{setup}, skeleton_{setup.skeleton} {}

    void start_skin(std::string_view name, std::span<const BoneId> bones, std::span<const ConstraintId> constraints);
    /// To the skin that was started last.
    void add(const FileAttachment& from);
    /// Call it after the last skin, since a parent may come after its linked mesh.
    void link_meshes();

    /// Each gives `none` if there is none.
    [[nodiscard]] AttachmentSetId find_skin(std::string_view name) const { return id_in(skins_, name); }
    [[nodiscard]] AttachmentId find(AttachmentSetId skin, SlotId slot, std::string_view key) const {
        return id_in(attachments_, {skin, slot, key});
    }

private:
    /// Where an attachment is filed.
    using Address = std::tuple<AttachmentSetId, SlotId, std::string_view>;

    struct LinkedMesh {
        Address address;
        MeshLink link;
        AttachmentId parent = AttachmentId::none;  ///< Set when it is first visited.
    };

    [[nodiscard]] Vertices add_vertices(const FileAttachment& from);
    [[nodiscard]] Vertices add_weighted_vertices(const FileAttachment& from);
    [[nodiscard]] Range add_triangles(const FileAttachment& from);
    void add_pictures(const FileAttachment& from, Attachment& attachment);
    [[nodiscard]] bool add_picture(const FileAttachment& from, const std::string& region_name, const Atlas& atlas);
    [[nodiscard]] bool find_parent(LinkedMesh& mesh);
    void report(Severity severity, const Address& address, std::string_view message);

    SetupBuilder& setup_;
    SkeletonBuilder& skeleton_;
    Address current_;
    std::unordered_map<std::string_view, AttachmentSetId> skins_;
    std::map<Address, AttachmentId> attachments_;
    std::map<AttachmentId, LinkedMesh> unlinked_;
    bool atlas_sought_ = false;
    std::optional<Atlas> atlas_;
    std::unordered_map<const PackedPicture*, RegionId> regions_;
};

}  // namespace kineo::detail::spine
