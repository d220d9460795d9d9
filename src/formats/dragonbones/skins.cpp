#include <algorithm>
#include <utility>

#include "formats/dragonbones/armature_reader.hpp"
#include "formats/dragonbones/values.hpp"
#include "model/portable_math.hpp"

namespace kineo::detail::dragonbones {
namespace {

std::vector<Vec2> outline_of(JsonValue box) {
    constexpr int ellipse_points = 16;
    const int shape = kind_in(box["subType"], {"rectangle", "ellipse", "polygon"}, 0);
    if (shape == 2) return pairs_of(numbers_in(box["vertices"]));
    const float x = real_of(box["width"]) / 2;
    const float y = real_of(box["height"]) / 2;
    if (shape != 1) return {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    std::vector<Vec2> points;
    for (int i = 0; i < ellipse_points; ++i) {
        const Vec2 direction = portable::direction(narrow(360.0 * i / ellipse_points * radians_per_degree));
        points.push_back({x * direction.x, y * direction.y});
    }
    return points;
}

class SkinReader {
public:
    explicit SkinReader(ArmatureReader& reader) : reader_{reader}, armature_{reader.armature} {}

    void read_skin(JsonValue from) {
        skin_ = {name_in(from["name"], "default")};
        for (const JsonValue entry : objects_in(from["slot"])) {
            slot_ = find_or_warn(armature_.slot_names, "slot", name_in(entry["name"]), entry, "its list of displays");
            if (slot_ == absent || skin_.lists.contains(slot_)) continue;
            std::vector<std::uint32_t> list;
            for (const JsonValue item : entry["display"].items()) {
                const bool is_setup = std::cmp_equal(list.size(), armature_.slots[slot_].display_index);
                list.push_back(item.kind() == JsonKind::null ? absent : read_display(item.object(), is_setup));
            }
            if (!list.empty()) skin_.lists.emplace(slot_, std::move(list));
        }
        armature_.skins.push_back(std::move(skin_));
    }

    /// A mesh may share one that comes later in the file.
    void link_shared_meshes() {
        for (const auto& [from, display, slot] : sharers_) {
            const std::string name = name_in(from["share"]);
            const std::string skin = name_in(from["skin"], "default");
            const std::uint32_t mesh = armature_.displays[display].mesh = reader_.find_mesh(skin, name, slot);
            if (mesh == absent) {
                from.error(concat("skin ", quote(skin), " has no mesh ", quote(name), " to share"));
            } else if (flag_of(from["inheritDeform"], flag_of(from["inheritFFD"], true))) {
                armature_.deformed[{slot, mesh}].push_back(display);
            }
        }
    }

private:
    struct Sharer {
        JsonValue from;
        std::uint32_t display;
        std::uint32_t slot;
    };

    std::uint32_t read_display(JsonValue from, bool is_setup) {
        if (!from || !reader_.take_bytes(sizeof(Display) + skin_.name.size())) return absent;
        Display display{.name = name_in(from["name"]), .matrix = matrix_of(from["transform"])};
        const std::string path = name_in(from["path"], display.name);
        if (flag_of(from["mask"], false)) from.warning("mask is not supported", Cause::left_out);
        switch (kind_in(from["type"], {"image", "armature", "mesh", "boundingBox"}, 0)) {
            case 0: read_image(from, path, display); break;
            case 1:
                if (!read_nested(from, path, is_setup, display)) return absent;
                break;
            case 2: read_mesh(from, path, display); break;
            case 3:
                display.kind = AttachmentKind::box;
                display.outline = outline_of(from);
                break;
            default:
                from.warning(concat("a display of type ", quote(name_in(from["type"])),
                                    " is not supported, so nothing shows there"),
                             Cause::left_out);
                return absent;
        }
        armature_.displays.push_back(std::move(display));
        return count_of(armature_.displays) - 1;
    }

    void read_image(JsonValue from, std::string_view path, Display& display) {
        display.region = reader_.file.atlas.find(path, from);
        const JsonValue pivot = from["pivot"].object();
        display.pivot = pivot ? Vec2{real_of(pivot["x"]), real_of(pivot["y"])} : Vec2{0.5F, 0.5F};
    }

    bool read_nested(JsonValue from, std::string_view path, bool is_setup, Display& display) {
        display.kind = AttachmentKind::nested;
        display.armature = find_or_warn(reader_.file.armature_names, "armature", path, from, "the display");
        if (const JsonValue actions = from["actions"]) {
            display.played = last_play(armature_, actions);
        } else if (is_setup) {
            display.played = armature_.slots[slot_].played;
        }
        return display.armature != absent && reader_.take_bytes(display.played.value_or("").size());
    }

    void read_mesh(JsonValue from, std::string_view path, Display& display) {
        const std::uint32_t own_index = count_of(armature_.displays);
        display.kind = AttachmentKind::mesh;
        display.region = reader_.file.atlas.find(path, from);
        if (!name_in(from["share"]).empty()) return sharers_.push_back({from, own_index, slot_});

        display.mesh = count_of(armature_.meshes);
        reader_.meshes.emplace(std::tuple{skin_.name, display.name, slot_}, display.mesh);
        armature_.deformed[{slot_, display.mesh}].push_back(own_index);
        if (reader_.file.body == nullptr) return armature_.meshes.push_back(read_json_mesh(reader_, from));
        reader_.meshes_by_position.emplace(position_of(from["offset"]), display.mesh);
        armature_.meshes.push_back(read_binary_mesh(reader_, from));
    }

    ArmatureReader& reader_;
    Armature& armature_;
    Skin skin_;
    std::uint32_t slot_ = 0;
    std::vector<Sharer> sharers_;
};

}  // namespace

std::uint32_t ArmatureReader::find_mesh(const std::string& skin, const std::string& name, std::uint32_t slot) const {
    auto entry = meshes.find({skin, name, slot});
    if (entry == meshes.end()) entry = meshes.lower_bound({skin, name, 0});
    const bool matches =
        entry != meshes.end() && std::get<0>(entry->first) == skin && std::get<1>(entry->first) == name;
    return matches ? entry->second : absent;
}

void read_skins(ArmatureReader& reader, JsonValue armature) {
    SkinReader skin_reader{reader};
    for (const JsonValue skin : objects_in(armature["skin"])) skin_reader.read_skin(skin);
    skin_reader.link_shared_meshes();
    std::vector<Skin>& skins = reader.armature.skins;
    if (skins.empty()) skins.push_back({"default"});
    if (const auto named = std::ranges::find(skins, "default", &Skin::name); named != skins.end()) {
        reader.armature.default_skin = static_cast<std::uint32_t>(named - skins.begin());
    }
}

}  // namespace kineo::detail::dragonbones
