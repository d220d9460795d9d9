#include "kineo/scene/fit.hpp"

namespace kineo {

Properties pivoted(Properties properties, Vec2 pivot) {
    const Affine about_origin = Transform{.rotation = properties.rotation, .scale = properties.scale}.matrix();
    properties.position = properties.position + (pivot - about_origin * pivot);
    return properties;
}

}  // namespace kineo
