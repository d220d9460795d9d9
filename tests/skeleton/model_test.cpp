#include <gtest/gtest.h>

#include "kineo/model/asset_builder.hpp"

namespace kineo {
namespace {

TEST(SkeletonModel, AnAssetHasNoneUnlessGivenOne) { EXPECT_EQ(AssetBuilder{}.build()->skeleton(), nullptr); }

}  // namespace
}  // namespace kineo
