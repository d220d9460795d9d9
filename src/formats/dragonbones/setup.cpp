#include <algorithm>
#include <array>
#include <utility>

#include "formats/dragonbones/armature_reader.hpp"
#include "formats/dragonbones/dependency_order.hpp"
#include "formats/dragonbones/values.hpp"

namespace kineo::detail::dragonbones {
namespace {

void warn_unless(JsonValue object, std::string_view key, double neutral) {
    const JsonValue value = object[key];
    if (number_of(value, neutral) != neutral) value.warning(concat(key, " is not supported"), Cause::left_out);
}

Inherit inherit_of(JsonValue bone) {
    const bool rotation = flag_of(bone["inheritRotation"], true);
    if (flag_of(bone["inheritScale"], true)) return rotation ? Inherit::normal : Inherit::counter_rotated;
    if (!rotation) return Inherit::only_translation;
    return flag_of(bone["inheritReflection"], true) ? Inherit::angle_and_reflection : Inherit::angle;
}

FileBone read_bone(const Armature& armature, JsonValue from) {
    FileBone bone{.name = name_in(from["name"]),
                  .bone = {.setup = transform_of(from["transform"]),
                           .length = real_of(from["length"]),
                           .inherit = inherit_of(from),
                           .inherits_translation = flag_of(from["inheritTranslation"], true)}};
    if (kind_in(from["type"], {"bone", "surface"}, 0) == 1) {
        from.error(concat("bone ", quote(bone.name), " is a surface (a warp grid), which is not supported"));
    }
    warn_unless(from, "alpha", 1);
    if (const std::string parent = name_in(from["parent"]); !parent.empty()) {
        bone.parent = find_or_warn(armature.bone_names, "bone", parent, from, "the link to that parent");
    }
    return bone;
}

Blend blend_of(JsonValue value) {
    using enum Blend;
    static constexpr std::array blends{normal, add,    alpha,   darken,   difference, erase,  hardlight,
                                       invert, normal, lighten, multiply, overlay,    screen, subtract};
    const auto number =
        static_cast<std::size_t>(kind_in(value,
                                         {"normal", "add", "alpha", "darken", "difference", "erase", "hardlight",
                                          "invert", "layer", "lighten", "multiply", "overlay", "screen", "subtract"},
                                         0));
    return number < blends.size() ? blends[number] : normal;
}

SlotColors colors_of(JsonValue color) {
    const std::vector<double> values = color_values(color);
    SlotColors colors;
    for (std::size_t i = 0; i < 4; ++i) {
        const std::size_t from = (i + 1) % 4;  // The file has alpha first.
        colors.light[i] = narrow(std::clamp(values[from] / 100, 0.0, 1.0));
        colors.add[i] = narrow(std::clamp(values[4 + from] / 255, -1.0, 1.0));
    }
    return colors;
}

FileSlot read_slot(const Armature& armature, JsonValue from) {
    const std::string bone = name_in(from["parent"]);
    FileSlot slot{.name = name_in(from["name"]),
                  .bone = armature.bone_names.find(bone),
                  .display_index = whole_of(from["displayIndex"]),
                  .colors = colors_of(from["color"]),
                  .blend = blend_of(from["blendMode"]),
                  .played = last_play(armature, from["actions"])};
    if (slot.bone == absent) from.error(concat("slot ", quote(slot.name), ": there is no bone ", quote(bone)));
    warn_unless(from, "alpha", 1);
    warn_unless(from, "zIndex", 0);
    return slot;
}

void read_ik(Armature& armature, JsonValue from) {
    const auto find = [&](std::string_view key) {
        return find_or_warn(armature.bone_names, "bone", name_in(from[key]), from, "the constraint");
    };
    FileIk ik{.name = name_in(from["name"]),
              .upper = find("bone"),
              .target = find("target"),
              .setup = {.mix = real_of(from["weight"], 1), .bend_positive = flag_of(from["bendPositive"], true)}};
    if (ik.upper == absent || ik.target == absent) return;
    if (const std::uint32_t parent = armature.bones[ik.upper].parent; parent != absent && whole_of(from["chain"]) > 0) {
        ik.lower = std::exchange(ik.upper, parent);
    }
    armature.ik_names.add(ik.name);
    armature.iks.push_back(std::move(ik));
}

std::vector<std::vector<std::uint32_t>> parents_of(const Armature& armature) {
    std::vector<std::vector<std::uint32_t>> needs(armature.bones.size());
    for (std::size_t i = 0; i < needs.size(); ++i) {
        if (armature.bones[i].parent != absent) needs[i].push_back(armature.bones[i].parent);
    }
    return needs;
}

bool order_bones(Armature& armature, JsonValue from) {
    auto [order, ring] = dependency_order(parents_of(armature));
    if (!ring.empty()) from.error(concat("bone ", quote(armature.bones[ring[0]].name), " is its own ancestor"));
    for (std::uint32_t place = 0; place < order.size(); ++place) armature.bones[order[place]].place = place;
    armature.bone_order = std::move(order);
    return ring.empty();
}

/// A bone needs its parent, and then the constraints that turn it. A constraint needs its target.
void order_constraints(Armature& armature, JsonValue from) {
    const std::uint32_t bones = count_of(armature.bones);
    std::vector<std::vector<std::uint32_t>> needs = parents_of(armature);
    for (const FileIk& ik : armature.iks) {
        needs[ik.upper].push_back(count_of(needs));
        needs.push_back({ik.target});
    }
    const auto [order, ring] = dependency_order(needs);
    for (const std::uint32_t item : order) {
        if (item < bones) continue;
        armature.iks[item - bones].place = count_of(armature.ik_order);
        armature.ik_order.push_back(item - bones);
    }
    if (ring.empty()) return;
    const std::uint32_t culprit = *std::ranges::find_if(ring, [&](std::uint32_t item) { return item >= bones; });
    from.error(concat("constraint ", quote(armature.iks[culprit - bones].name),
                      " moves its own target, so it cannot be solved"));
}

}  // namespace

std::uint32_t find_or_warn(const Names& names, std::string_view kind, std::string_view name, JsonValue user,
                           std::string_view dropped) {
    const std::uint32_t found = names.find(name);
    if (found != absent) return found;
    user.warning(concat("there is no ", kind, " ", quote(name), ", so ", dropped, " is left out"), Cause::left_out);
    return absent;
}

void warn_of_lists(JsonValue object, Keys keys) {
    for (const std::string_view key : keys) {
        const JsonValue list = object[key];
        if (list.quiet().items().empty()) continue;
        list.warning(concat("the list ", quote(key), " is not supported, and is ignored"), Cause::left_out);
    }
}

bool read_setup(ArmatureReader& reader, JsonValue armature) {
    Armature& read = reader.armature;
    const std::vector<JsonValue> bones = objects_in(armature["bone"]);
    for (const JsonValue bone : bones) read.bone_names.add(name_in(bone.quiet()["name"]));
    for (const JsonValue bone : bones) read.bones.push_back(read_bone(read, bone));
    for (const JsonValue slot : objects_in(armature["slot"])) {
        read.slots.push_back(read_slot(read, slot));
        read.slot_names.add(read.slots.back().name);
    }
    for (const JsonValue ik : objects_in(armature["ik"])) read_ik(read, ik);
    warn_of_lists(armature, {"physics", "transform", "path"});
    if (order_bones(read, armature)) order_constraints(read, armature);
    return !reader.file.context.diagnostics.has_errors();
}

}  // namespace kineo::detail::dragonbones
