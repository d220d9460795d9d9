#include "model/asset_data.hpp"
#include "model/authored.hpp"
#include "model/skeleton_data.hpp"

namespace kineo {
namespace {

/// Adds up the heap blocks that values own, apart from the values themselves.
class HeapCounter {
public:
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    template <class... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }

private:
    template <class T>
    void add_one(const std::vector<T>& items) {
        bytes_ += items.capacity() * sizeof(T);
        if constexpr (!std::is_trivially_destructible_v<T>) {
            for (const T& item : items) add_one(item);
        }
    }

    template <class T>
    void add_one(std::span<const T> items) {
        bytes_ += items.size_bytes();
    }

    void add_one(const std::string& text) {
        const bool fits_inside = text.capacity() <= std::string{}.capacity();
        if (!fits_inside) bytes_ += text.capacity() + 1;
    }

    void add_one(const Texture& texture) {
        add(texture.path);
        if (texture.source) bytes_ += sizeof(TextureSource), add(texture.source->path);
        if (texture.packed) add(texture.packed->places);
        if (texture.pixels) bytes_ += sizeof(Image) + texture.pixels->pixels().size_bytes();
    }

    void add_one(const detail::FrameExtras& extras) {
        if (!extras.motion) return;
        bytes_ += sizeof(Motion);
        add(extras.motion->offset, extras.motion->color, extras.motion->shapes);
    }

    template <class T>
    void add_one(const KeyframeCurve<T>& curve) {
        add(curve.times, curve.eases, curve.values);
    }

    void add_one(const ShapeMotion& motion) { add(motion.offset, motion.outline); }
    void add_one(const NamedRegion& region) { add(region.name); }
    void add_one(const Clip& clip) { add(clip.name); }
    void add_one(const FrameEvent& event) { add(event.name, event.payload); }
    void add_one(const Shape& shape) { add(shape.name, shape.vertices); }
    void add_one(const Point& point) { add(point.name); }

    std::size_t bytes_ = 0;
};

}  // namespace

std::size_t Asset::memory_bytes() const {
    if (!data_) return 0;
    const detail::AssetData& data = *data_;
    HeapCounter counter;
    counter.add(data.name, data.format, data.symbols, data.textures, data.regions, data.region_sources,
                data.visible_regions, data.named_regions, data.paints, data.clips, data.clip_info, data.clip_keys,
                data.clips_by_hash, data.clips_by_key, data.frames, data.parts, data.extras, data.groups, data.filters,
                data.events, data.shapes, data.points);
    if (data.anchor) counter.add(data.anchor->clip);
    std::size_t blocks = detail::shared_count_bytes + sizeof(data) + data.owner_bytes;
    if (data.skeleton) {
        blocks += detail::shared_count_bytes + sizeof(*data.skeleton);
        detail::for_each_array([&](const auto& array) { counter.add(array); }, *data.skeleton);
    }
    return blocks + counter.bytes();
}

}  // namespace kineo
