// Plays an asset made in code, which needs the runtime and its vector kernels only.
#include <kineo/model/asset_builder.hpp>
#include <kineo/version.hpp>
#include <kineo/world/world.hpp>
#include <string_view>

#ifdef PACKAGE_VERSION
static_assert(std::string_view{kineo::version_string} == PACKAGE_VERSION);
#endif

int main() {
    kineo::AssetBuilder builder;
    const kineo::TextureId sheet = builder.add_texture({"sheet.png", {32, 16}});
    kineo::ClipDraft& blink = builder.clips.emplace_back();
    for (const float left : {0.F, 16.F}) {
        blink.frames.push_back({std::chrono::seconds{1}, {{builder.add_region(sheet, {left, 0, 16, 16})}}});
    }
    const kineo::Result<kineo::Asset> asset = builder.build();
    if (!asset) return 1;

    kineo::World world;
    world.add(*asset);
    world.advance(1.5);
    kineo::DrawList list;
    world.draw(list);
    return list.quad_count() == 1 && list.vertices()[0].uv.x == 0.5F ? 0 : 1;
}
