#include "skeleton/solve/kernels.hpp"

#include <algorithm>
#include <cstring>

#include "skeleton/solve/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "skeleton/solve/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::solving::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// This is a plain loop, for the compiler to vectorise, so that one bone and many share `direction`.
HWY_INLINE void scale_directions(const float* HWY_RESTRICT rotation, const float* HWY_RESTRICT shear,
                                 const float* HWY_RESTRICT scale, float sine_sign, float* HWY_RESTRICT cosines,
                                 float* HWY_RESTRICT sines, std::size_t count) {
    for (std::size_t i = 0; i < count / BoneColumns::padding * BoneColumns::padding; ++i) {
        const Vec2 unit = direction(rotation[i] + shear[i]);
        cosines[i] = unit.x * scale[i];
        sines[i] = unit.y * scale[i] * sine_sign;
    }
}

void local_axes_kernel(const BoneColumns& bones, float* axes) {
    const std::size_t n = bones.column(Channel::x).size();
    const auto column = [&](Channel channel) { return bones.column(channel).data(); };
    const float* rotation = column(Channel::rotation);
    scale_directions(rotation, column(Channel::shear_x), column(Channel::scale_x), 1, axes, axes + n, n);
    scale_directions(rotation, column(Channel::shear_y), column(Channel::scale_y), -1, axes + 3 * n, axes + 2 * n, n);
}

bool within_range_kernel(std::span<const Affine> matrices) {
    // Without their signs, floats compare as their bits do, and NaN is the largest.
    const std::span<const std::byte> bytes = std::as_bytes(matrices);
    std::int32_t largest = 0;
    for (std::size_t i = 0; i < bytes.size() / sizeof largest; ++i) {
        std::int32_t bits = 0;
        std::memcpy(&bits, bytes.data() + i * sizeof bits, sizeof bits);
        largest = std::max(largest, bits & 0x7FFF'FFFF);
    }
    return largest <= std::bit_cast<std::int32_t>(1e15F);
}

void skin_kernel(const SolverTables& tables, Range blocks, const Affine* world, Vec2* out) {
    const hn::CappedTag<float, skin_block_size> d;
    const BoneShare* const shares = tables.shares.data();
    const BoneId* const bones = tables.share_bones.data();
    for (const SkinBlock block : slice(std::span{tables.blocks}, blocks)) {
        for (std::size_t lane = 0; lane < skin_block_size; lane += hn::Lanes(d)) {
            auto sum_x = hn::Zero(d);
            auto sum_y = hn::Zero(d);
            for (std::size_t i = block.shares.first; i < block.shares.first + block.shares.count; ++i) {
                const Affine& m = world[index(bones[i])];
                const auto x = hn::Load(d, &shares[i].x[lane]);
                const auto y = hn::Load(d, &shares[i].y[lane]);
                const auto weight = hn::Load(d, &shares[i].weight[lane]);
                const auto row = [&](float by_x, float by_y, float offset) HWY_ATTR {
                    return hn::Add(hn::Add(hn::Mul(hn::Set(d, by_x), x), hn::Mul(hn::Set(d, by_y), y)),
                                   hn::Mul(hn::Set(d, offset), weight));
                };
                sum_x = hn::Add(sum_x, row(m.a, m.c, m.tx));
                sum_y = hn::Add(sum_y, row(m.b, m.d, m.ty));
            }
            hn::StoreInterleaved2(sum_x, sum_y, d, reinterpret_cast<float*>(out + block.first_vertex + lane));
        }
    }
}

}  // namespace
}  // namespace kineo::detail::solving::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail::solving {

HWY_EXPORT(local_axes_kernel);
HWY_EXPORT(within_range_kernel);
HWY_EXPORT(skin_kernel);

void find_local_axes(const BoneColumns& bones, float* axes) { HWY_DYNAMIC_DISPATCH(local_axes_kernel)(bones, axes); }

bool within_range(std::span<const Affine> matrices) { return HWY_DYNAMIC_DISPATCH(within_range_kernel)(matrices); }

void skin_blocks(const SolverTables& tables, Range blocks, const Affine* world, Vec2* out) {
    HWY_DYNAMIC_DISPATCH(skin_kernel)(tables, blocks, world, out);
}

}  // namespace kineo::detail::solving
#endif
