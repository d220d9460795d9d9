// clang-format off
#include "snippets/CONTRIBUTING-1.inc"
// clang-format on

#include <gtest/gtest.h>

#include "kineo/play/player.hpp"
#include "load/loaders.hpp"

namespace kineo::test {
namespace {

TEST(NewFormat, TheExampleIsDetectedAndLoads) {
    const LoadOptions options{.texture_size = [](std::string_view) { return Size{96, 16}; }};
    const std::string text = R"({"strip": "coin.png", "side": 16, "frames": 6})";
    detail::Input input{"coin.json", text, options.limits};
    ASSERT_TRUE(detail::strip::format.detect(input));

    const Result<Asset> asset = detail::asset_of(detail::load_asset(input, &detail::strip::format, options));
    ASSERT_TRUE(asset);
    EXPECT_EQ(to_string(asset.diagnostics()), "");
    const Pose last = sample(*asset, "strip", 0.55);
    EXPECT_EQ(asset->region(last.parts()[0].region).rect, (Rect{80, 0, 16, 16}));
}

}  // namespace
}  // namespace kineo::test
