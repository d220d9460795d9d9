// clang-format off
#include "snippets/CONTRIBUTING-1.inc"
// clang-format on

#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

TEST_F(Manual, TheExampleReaderReads) {
    const LoadOptions options;
    const std::string text = R"({"strip": "coin.png", "side": 16, "frames": 6})";
    detail::Input input{"coin.json", text, options.limits};
    ASSERT_TRUE(strip::claims(input));
    detail::Reading reading{input, options};
    strip::read(reading);
    show(reading.diagnostics);

    const Result<Asset> asset = reading.builder.build();
    ASSERT_TRUE(asset);
    const Pose last = sample(*asset, "strip", 0.55);
    EXPECT_EQ(asset->region(last.parts()[0].region).rect, (Rect{80, 0, 16, 16}));
}

}  // namespace
}  // namespace kineo::test
