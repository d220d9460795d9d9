#include "kineo/image/pack.hpp"

#include <gtest/gtest.h>

#include <cstdint>

namespace kineo {
namespace {

TEST(Packer, TrimsAndKeepsEqualPicturesOnce) {
    Image one{{8, 8}};
    one.at(2, 3) = one.at(4, 3) = white;
    Image moved{{9, 9}, {7, 7, 7, 0}};
    moved.at(5, 1) = moved.at(7, 1) = white;
    Packer packer;
    for (const Image& picture : {one, Image{{4, 4}}, moved}) packer.add(picture);

    const Result<Packing> packing = packer.pack();
    ASSERT_TRUE(packing);
    ASSERT_EQ(packing->sheets.size(), 1U);
    EXPECT_EQ(packing->sheets[0].size(), (Size{3, 1}));
    EXPECT_EQ(packing->images[0], (PackedImage{0, {0, 0, 3, 1}, {2, 3}}));
    EXPECT_EQ(packing->images[1], std::nullopt);
    EXPECT_EQ(packing->images[2], (PackedImage{0, {0, 0, 3, 1}, {5, 1}}));
}

TEST(Packer, PadsBetweenPicturesAndStartsAnotherSheetWhenOneIsFull) {
    Packer packer;
    for (std::uint8_t red = 0; red < 5; ++red) packer.add(Image{{4, 4}, {red, 0, 0}});
    const Result<Packing> packing = packer.pack({.max_size = {10, 10}, .padding = 2});
    ASSERT_TRUE(packing);
    ASSERT_EQ(packing->sheets.size(), 2U);
    EXPECT_EQ(packing->sheets[0].size(), (Size{10, 10}));
    EXPECT_EQ(packing->sheets[1].size(), (Size{4, 4}));
    EXPECT_EQ(packing->sheets[0].at(5, 0), transparent);
    for (std::uint8_t red = 0; red < 5; ++red) {
        const auto [sheet, rect, offset] = packing->images[red].value_or(PackedImage{});
        EXPECT_EQ(packing->sheets[sheet].at(static_cast<int>(rect.x) + 3, static_cast<int>(rect.y) + 3),
                  (Color{red, 0, 0}));
    }
}

TEST(Packer, NamesThePictureThatCannotFit) {
    Packer packer;
    packer.add(Image{{8, 8}, white});
    packer.add(Image{{9, 2}, white});
    const Result<Packing> packing = packer.pack({.max_size = {8, 8}});
    ASSERT_EQ(packing.diagnostics().size(), 1U);
    EXPECT_EQ(packing.diagnostics()[0].message, "image 1 is 9x2 when trimmed, and does not fit a sheet of 8x8");
}

}  // namespace
}  // namespace kineo
