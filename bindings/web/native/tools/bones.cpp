#include "capi/objects.hpp"
#include "exports.hpp"
#include "kineo/model/skeleton.hpp"

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_web_bone_length(kineo_asset asset, uint32_t bone, float* length) {
    return guard([&] {
        const Skeleton* skeleton = object<AssetObject>(asset).asset.skeleton();
        if (skeleton == nullptr || bone >= skeleton->bones.size()) reject_argument("bone", "is past the asset's last");
        required(length, "length") = skeleton->bones[bone].length;
    });
}
