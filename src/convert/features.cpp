#include <algorithm>
#include <cmath>
#include <set>

#include "convert/flipbook_steps.hpp"

namespace kineo::detail {
namespace {

using enum AssetFeature;

bool is_whole(float number) { return number == std::floor(number); }

bool is_upright(const Affine& m) { return m.a == 1 && m.b == 0 && m.c == 0 && m.d == 1; }

void add_matrix_features(const Affine& m, AssetFeatures& used) {
    const bool axis_aligned = std::abs(m.a) == 1 && std::abs(m.d) == 1 && m.b == 0 && m.c == 0;
    const bool quarter_turned = std::abs(m.b) == 1 && std::abs(m.c) == 1 && m.a == 0 && m.d == 0;
    if (quarter_turned) {
        used.add(quarter_turns);
    } else if (!is_upright(m)) {
        used.add(axis_aligned ? flips : transforms);
    }
}

bool is_tint(const ColorTransform& color) {
    const auto is_byte = [](float value) {
        return value >= 0 && value <= 1 && std::abs(value * 255 - std::round(value * 255)) < 0.01F;
    };
    const auto is_signed_byte = [&](float value) { return is_byte(std::abs(value)); };
    const bool multiplies = color.mul[0] != 1 || color.mul[1] != 1 || color.mul[2] != 1;
    const bool adds = color.add != ColorTransform{}.add;
    return !(multiplies && adds) && color.add[3] == 0 && std::ranges::all_of(color.mul, is_byte) &&
           std::ranges::all_of(color.add, is_signed_byte);
}

void add_pose_features(const Pose& pose, AssetFeatures& used, std::set<TextureId>& textures) {
    const Asset& asset = pose.asset();
    const Drawing drawing = asset.drawing(pose.frame_data());
    used.add(layers, drawing.parts.count > 1 || drawing.groups.count > 0);

    used.add(other_colors, pose.color() != white);
    for (const Part& part : pose.parts()) {
        const auto& [texture, rect] = asset.region(part.region);
        const ColorTransform color = pose.part_color().value_or(asset.paint(part.paint).color);
        add_matrix_features(part.matrix, used);
        if (color != ColorTransform{}) used.add(is_tint(color) ? tints : other_colors);
        used.add(split_texels, !std::ranges::all_of(std::array{rect.x, rect.y, rect.width, rect.height}, is_whole));
        // A pack's sheet holds other assets' pictures too, and is laid out anew whenever it is packed.
        const Texture& sheet = asset.texture(texture);
        used.add(unsaved_sheets, sheet.pixels || sheet.embedded || sheet.source);
        used.add(missing_sheets, sheet.size.empty());
        textures.insert(texture);
    }
}

}  // namespace

AssetFeatures picture_features(const Asset& asset) {
    AssetFeatures used;
    std::set<TextureId> all_textures;
    for (std::size_t clip = 0; clip < asset.clips().size(); ++clip) {
        std::set<TextureId> textures;
        for (const Pose& pose : poses_of(asset, clip)) add_pose_features(pose, used, textures);
        all_textures.insert(textures.begin(), textures.end());
        used.add(sheets_in_a_clip, textures.size() > 1);
    }
    used.add(several_sheets, all_textures.size() > 1);
    return used;
}

}  // namespace kineo::detail
