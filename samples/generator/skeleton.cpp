#include "skeleton.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "json.hpp"

namespace samples::skeleton {
namespace {

constexpr int strips = 10;

/// In the file's space, which is pixels with Y up.
Vec2 to_file(Vec2 p) { return {rounded(p.x * smooth_scale, 100), rounded(-p.y * smooth_scale, 100)}; }

Vec2 size_of(const Drawing& drawing) {
    return {static_cast<float>(drawing.image.width()), static_cast<float>(drawing.image.height())};
}

Vec2 in_space_of(const Bone& bone, Vec2 p) { return Affine::rotation(radians(-bone.degrees)) * (p - bone.at); }

class Writer {
public:
    Writer(std::ostream& stream, const Skeleton& written) : out_{stream}, skeleton_{written} {}

    void bone(const Bone& bone) {
        out_ << R"( {"name":)" << std::quoted(bone.name);
        if (!bone.parent.empty()) {
            const Bone& parent = *find_bone(bone.parent);
            out_ << R"(,"parent":)" << std::quoted(parent.name);
            position(in_space_of(parent, bone.at));
            number("rotation", std::remainder(parent.degrees - bone.degrees, 360.F));
        }
        number("length", bone.length * smooth_scale);
        out_ << '}';
    }

    void slot(const Slot& slot) {
        out_ << R"( {"name":)" << std::quoted(slot.name) << R"(,"bone":)" << std::quoted(slot.bone)
             << R"(,"attachment":)" << std::quoted(slot.attachments.front().name);
        if (!slot.color.empty()) out_ << R"(,"color":)" << std::quoted(slot.color);
        if (slot.additive) out_ << R"(,"blend":"additive")";
        out_ << '}';
    }

    void ik(const Ik& ik) {
        constraint(ik.name);
        out_ << R"(,"bones":[)";
        join(out_, ik.bones, ",", [&](const std::string& name) { out_ << std::quoted(name); });
        out_ << R"(],"target":)" << std::quoted(ik.target);
        number("mix", ik.mix, 1);
        if (ik.bends_clockwise) out_ << R"(,"bendPositive":false)";
        out_ << '}';
    }

    void spring(const Spring& spring) {
        constraint(spring.bone);
        out_ << R"(,"bone":)" << std::quoted(spring.bone) << R"(,"rotate":1,"damping":0.8,"inertia":)" << spring.inertia
             << R"(,"strength":)" << spring.strength << '}';
    }

    void skin(const Skin& skin) {
        out_ << R"( {"name":)" << std::quoted(skin.name) << ",\"attachments\":{\n";
        join(out_, skin.slots, ",\n", [&](const Slot& slot) {
            out_ << "  " << std::quoted(slot.name) << ":{";
            join(out_, slot.attachments, ",", [&](const Attachment& attachment) {
                out_ << std::quoted(attachment.name) << ":{";
                std::visit([&](const auto& each) { shape(each); }, attachment.shape);
                if (std::holds_alternative<LinkedMesh>(attachment.shape)) {
                    out_ << R"(,"parent":)" << std::quoted(attachment.name);
                }
                out_ << '}';
            });
            out_ << '}';
        });
        out_ << "}}";
    }

private:
    [[nodiscard]] std::vector<Bone>::const_iterator find_bone(const std::string& name) const {
        return std::ranges::find(skeleton_.bones, name, &Bone::name);
    }

    /// Leaves out a value that is the format's default.
    void number(const char* key, float value, float usual = 0) {
        if (rounded(value, 100) != usual) out_ << ',' << std::quoted(key) << ':' << rounded(value, 100);
    }

    void position(Vec2 p) {
        number("x", to_file(p).x);
        number("y", to_file(p).y);
    }

    void pair(Vec2 p) { out_ << p.x << ',' << p.y; }

    void constraint(const std::string& name) {
        out_ << R"( {"name":)" << std::quoted(name) << R"(,"order":)" << constraints_++;
    }

    const Drawing& picture(const std::string& sprite) {
        const Drawing& drawing = std::ranges::find(skeleton_.sprites, sprite, &Sprite::name)->drawing;
        out_ << R"("path":)" << std::quoted(sprite);
        number("width", size_of(drawing).x);
        number("height", size_of(drawing).y);
        return drawing;
    }

    void shape(const Region& region) {
        const Drawing& drawing = picture(region.sprite);
        const Vec2 center = (size_of(drawing) * 0.5F - drawing.origin) * (1 / smooth_scale);
        position(kineo::Transform{region.at, radians(region.degrees), region.scale}.matrix() * center);
        number("rotation", -region.degrees);
        number("scaleX", region.scale.x, 1);
        number("scaleY", region.scale.y, 1);
    }

    /// The vertices go left to right along the top, and back along the bottom.
    void shape(const Mesh& mesh) {
        const Drawing& drawing = picture(mesh.sprite);
        std::vector<Vec2> uvs;
        for (int i = 0; i <= strips; ++i) uvs.push_back({static_cast<float>(i) / strips, 0});
        for (int i = strips; i >= 0; --i) uvs.push_back({static_cast<float>(i) / strips, 1});

        out_ << R"(,"type":"mesh","hull":)" << uvs.size() << ",\n   \"uvs\":[";
        join(out_, uvs, ",", [&](Vec2 uv) { pair(uv); });
        out_ << "],\n   \"triangles\":[";
        for (int top = 0; top < strips; ++top) {
            const int bottom = 2 * strips + 1 - top;
            out_ << (top > 0 ? "," : "") << top << ',' << bottom << ',' << top + 1 << ',' << top + 1 << ',' << bottom
                 << ',' << bottom - 1;
        }
        out_ << "],\n   \"vertices\":[";
        join(out_, uvs, ",", [&](Vec2 uv) {
            const Vec2 from_origin = (Affine::scaling(size_of(drawing)) * uv - drawing.origin) * (1 / smooth_scale);
            weighted_vertex(mesh.chain, find_bone(mesh.chain.front())->at + from_origin);
        });
        out_ << ']';
    }

    /// A vertex is shared by the two bones whose middles it lies between.
    void weighted_vertex(const std::vector<std::string>& chain, Vec2 vertex) {
        const auto middle = [&](std::size_t link) {
            const Bone& bone = *find_bone(chain[link]);
            return bone.at.x + cosine(bone.degrees) * bone.length / 2;
        };
        std::size_t next = 1;
        while (next + 1 < chain.size() && vertex.x < middle(next)) ++next;
        const float along = (vertex.x - middle(next - 1)) / (middle(next) - middle(next - 1));
        const float share = rounded(std::clamp(along, 0.F, 1.F), 100);

        out_ << (share > 0 && share < 1 ? 2 : 1);
        const auto influence = [&](std::size_t link, float weight) {
            if (weight == 0) return;
            const auto bone = find_bone(chain[link]);
            out_ << ',' << bone - skeleton_.bones.begin() << ',';
            pair(to_file(in_space_of(*bone, vertex)));
            out_ << ',' << rounded(weight, 100);
        };
        influence(next - 1, 1 - share);
        influence(next, share);
    }

    void shape(const LinkedMesh& mesh) {
        picture(mesh.sprite);
        out_ << R"(,"type":"linkedmesh")";
    }

    void shape(const Point& point) {
        out_ << R"("type":"point")";
        position(point.at);
    }

    void shape(const Box& box) {
        out_ << R"("type":"boundingbox","vertexCount":)" << box.corners.size() << R"(,"vertices":[)";
        join(out_, box.corners, ",", [&](Vec2 corner) { pair(to_file(corner)); });
        out_ << ']';
    }

    std::ostream& out_;
    const Skeleton& skeleton_;
    int constraints_ = 0;
};

}  // namespace

std::string Skeleton::json() const {
    std::ostringstream out;
    Writer writer{out, *this};
    const auto list = [&](const char* key, const auto& items, auto write) {
        out << std::quoted(key) << ":[\n";
        join(out, items, ",\n", [&](const auto& item) { (writer.*write)(item); });
        out << "],\n";
    };
    std::vector<Skin> all_skins{{"default", slots}};
    all_skins.insert(all_skins.end(), skins.begin(), skins.end());

    const Vec2 corner = to_file({bounds.x, bounds.bottom()});
    out << R"({"skeleton":{"spine":"4.2","x":)" << corner.x << R"(,"y":)" << corner.y << R"(,"width":)"
        << bounds.width * smooth_scale << R"(,"height":)" << bounds.height * smooth_scale << "},\n";
    list("bones", bones, &Writer::bone);
    list("slots", slots, &Writer::slot);
    list("ik", iks, &Writer::ik);
    list("physics", springs, &Writer::spring);
    list("skins", all_skins, &Writer::skin);
    write_clips(out, clips);
    out << "}\n";
    return out.str();
}

Page Skeleton::page(const std::string& picture_name) const {
    std::vector<PackedSprite> all;
    all.reserve(sprites.size());
    for (const auto& [name, drawing] : sprites) all.push_back({name, drawing.image});
    kineo::Image picture = pack(all);

    std::ostringstream out;
    out << picture_name << "\nsize:" << picture.width() << ',' << picture.height() << "\nfilter:Linear,Linear\n";
    for (const PackedSprite& packed : all) {
        out << packed.name << "\nbounds:" << packed.x << ',' << packed.y << ',' << packed.image.width() << ','
            << packed.image.height() << '\n';
    }
    return {std::move(picture), out.str()};
}

}  // namespace samples::skeleton
