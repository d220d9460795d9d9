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

// Most are plain loops, which the compiler vectorises for each target. So one bone and many share `direction`.

constexpr std::size_t bone_block_size = BoneColumns::padding;

struct Directions {
    std::array<float, bone_block_size> cos;
    std::array<float, bone_block_size> sin;
};

HWY_INLINE Directions find_directions(const float* rotation, const float* shear) {
    Directions found;
    for (std::size_t i = 0; i < bone_block_size; ++i) {
        const Vec2 heading = direction(rotation[i] + shear[i]);
        found.cos[i] = heading.x;
        found.sin[i] = heading.y;
    }
    return found;
}

HWY_INLINE bool any_differ(const float* a, const float* b) {
    const hn::CappedTag<float, bone_block_size> d;
    for (std::size_t i = 0; i < bone_block_size; i += hn::Lanes(d)) {
        if (!hn::AllTrue(d, hn::Eq(hn::LoadU(d, a + i), hn::LoadU(d, b + i)))) return true;
    }
    return false;
}

void local_axes_kernel(const BoneColumns& bones, BoneAxes* HWY_RESTRICT axes) {
    const std::size_t n = bones.column(Channel::x).size();
    const float* const columns = bones.all().data();
    for (std::size_t first = 0; first < n; first += bone_block_size) {
        const auto block = [&](Channel channel) { return columns + static_cast<std::size_t>(channel) * n + first; };
        const Directions x = find_directions(block(Channel::rotation), block(Channel::shear_x));
        Directions y = x;
        if (any_differ(block(Channel::shear_x), block(Channel::shear_y))) {
            y = find_directions(block(Channel::rotation), block(Channel::shear_y));
        }
        const float* const scale_x = block(Channel::scale_x);
        const float* const scale_y = block(Channel::scale_y);
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < bone_block_size; ++i) {
            axes[first + i] = {x.cos[i] * scale_x[i], x.sin[i] * scale_x[i], -y.sin[i] * scale_y[i],
                               y.cos[i] * scale_y[i]};
        }
    }
}

std::span<const BoneId> usual_bones_kernel(const BoneArrays& shared, std::span<const BoneId> bones) {
    const BoneArrays arrays = shared;  // A copy stays in registers.
    for (auto bone = bones.begin(); bone != bones.end(); ++bone) {
        const std::size_t i = index(*bone);
        if (arrays.states[i] != BoneState::stale) continue;
        if (!arrays.is_usual(i)) return {bone, bones.end()};
        arrays.compute_usual(i);
    }
    return {};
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

HWY_INLINE void skin_block(std::span<const BoneShare> shares, const BoneId* bones, const Affine* world, Vec2* out) {
    std::array<float, skin_block_size> x{};
    std::array<float, skin_block_size> y{};
    for (const BoneShare& share : shares) {
        const Affine& m = world[index(*bones++)];
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < skin_block_size; ++i) {
            // Loads limit this loop. Weighting here, rather than in the table, makes GCC load each number once.
            const float weight = share.weight[i];
            const Vec2 weighted = Vec2{share.x[i], share.y[i]} * weight;
            x[i] += m.a * weighted.x + m.c * weighted.y + m.tx * weight;
            y[i] += m.b * weighted.x + m.d * weighted.y + m.ty * weight;
        }
    }
    for (std::size_t i = 0; i < skin_block_size; ++i) out[i] = {x[i], y[i]};
}

void skin_kernel(const SolverTables& tables, Range blocks, const Affine* world, std::span<Vec2> out) {
    const auto skin = [&](const SkinBlock& block, Vec2* to) HWY_ATTR {
        skin_block(slice(std::span{tables.shares}, block.shares), tables.share_bones.data() + block.shares.first, world,
                   to);
    };
    if (out.size() < skin_block_size) {
        std::array<Vec2, skin_block_size> full;
        skin(tables.blocks[blocks.first], full.data());
        std::copy_n(full.begin(), out.size(), out.begin());
        return;
    }
    for (const SkinBlock& block : slice(std::span{tables.blocks}, blocks)) skin(block, &out[block.first_vertex]);
}

}  // namespace
}  // namespace kineo::detail::solving::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail::solving {

HWY_EXPORT(local_axes_kernel);
HWY_EXPORT(usual_bones_kernel);
HWY_EXPORT(within_range_kernel);
HWY_EXPORT(skin_kernel);

void find_local_axes(const BoneColumns& bones, BoneAxes* axes) { HWY_DYNAMIC_DISPATCH(local_axes_kernel)(bones, axes); }

std::span<const BoneId> compute_usual_bones(const BoneArrays& arrays, std::span<const BoneId> bones) {
    return HWY_DYNAMIC_DISPATCH(usual_bones_kernel)(arrays, bones);
}

bool within_range(std::span<const Affine> matrices) { return HWY_DYNAMIC_DISPATCH(within_range_kernel)(matrices); }

void skin_blocks(const SolverTables& tables, Range blocks, const Affine* world, std::span<Vec2> out) {
    HWY_DYNAMIC_DISPATCH(skin_kernel)(tables, blocks, world, out);
}

}  // namespace kineo::detail::solving
#endif
