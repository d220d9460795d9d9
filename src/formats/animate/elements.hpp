#pragma once

#include <span>
#include <string_view>

#include "formats/animate/rig.hpp"
#include "kineo/model/asset.hpp"
#include "parse/fast_json.hpp"

namespace kineo::detail::animate {

using fast_json::Value;

/// Appends a keyframe's elements to a rig, turning the names in them into indices.
class ElementReader {
public:
    ElementReader(Rig& rig, std::span<const NamedRegion> sprites, bool hold_movie_clips);

    void read(const Value& element);

    /// The index of the library symbol with this name. Its first mention adds it to the rig, with no layers.
    [[nodiscard]] std::uint32_t symbol(std::string_view name);

private:
    void read_instance(const Value& value);
    /// Makes `element` show the sprite, within the matrix that it has already.
    void show_sprite(const Value& sprite, Element& element);
    [[nodiscard]] std::uint32_t placeholder(const Value& sprite, std::string_view name);

    Rig& rig_;
    std::span<const NamedRegion> sprites_;
    bool hold_movie_clips_;
    NameTable sprites_by_name_;
    NameTable symbols_by_name_;
    NameTable placeholders_by_name_;
};

}  // namespace kineo::detail::animate
