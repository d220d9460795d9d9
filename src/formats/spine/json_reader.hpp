#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/spine/clip_builder.hpp"
#include "formats/spine/setup_builder.hpp"
#include "formats/spine/skin_builder.hpp"
#include "parse/fast_json.hpp"

namespace kineo::detail::spine {

void read_json(ReadContext& context);

namespace json {

using fast_json::Value;

/// What the parts of the JSON reader share.
struct Reader {
    fast_json::Parser& parser;
    SetupBuilder setup;
    SkinBuilder skins{setup};
    ClipBuilder clips{setup};

    /// What a string names. If nothing has that name: `none`, with an error.
    [[nodiscard]] BoneId bone(const Value& name) const;
    [[nodiscard]] SlotId slot(const Value& name) const;
    [[nodiscard]] std::vector<BoneId> bones(const Value& names) const;
};

void read_constraints(const Value& root, Reader& reader);
/// Call it after the clips have been read.
void link_sliders(const Value& root, Reader& reader);
void read_skins(const Value& skins, Reader& reader);
void read_clips(const Value& root, Reader& reader);

/// In the order of `Inherit`.
inline constexpr std::array<std::string_view, 5> inherit_modes{"normal", "onlyTranslation", "noRotationOrReflection",
                                                               "noScale", "noScaleOrReflection"};

/// The position of a name among `names`, in any letter case.
[[nodiscard]] std::optional<std::size_t> position_of(std::string_view name, std::span<const std::string_view> names);
/// The same for a value. If it is absent, or unknown, which is a warning: `fallback`.
[[nodiscard]] std::size_t read_choice(const Value& value, std::span<const std::string_view> names,
                                      std::size_t fallback);

template <class Mode>
[[nodiscard]] Mode read_mode(const Value& value, std::span<const std::string_view> names, Mode fallback) {
    return static_cast<Mode>(read_choice(value, names, static_cast<std::size_t>(fallback)));
}

/// White if it is absent.
[[nodiscard]] Color read_color(const Value& value);
[[nodiscard]] std::optional<std::string_view> optional_string(const Value& value);
/// `fallback` gives each number that the object lacks.
[[nodiscard]] BoneTransform read_transform(const Value& object, BoneTransform fallback = {});

}  // namespace json
}  // namespace kineo::detail::spine
