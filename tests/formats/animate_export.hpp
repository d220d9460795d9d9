#pragma once

#include "model/text.hpp"
#include "support/loading.hpp"

// Writes small exports. A `more` argument is further members of the object, each with a comma before it.
namespace kineo::test {

using detail::concat;
using Texts = std::vector<std::string>;

inline std::string json_array(const Texts& items) {
    std::string text = "[";
    for (const std::string& item : items) text += concat(text.size() > 1 ? "," : "", item);
    return text + "]";
}

inline std::string at(int x, int y) { return concat(R"(,"MX":[1,0,0,1,)", x, ",", y, "]"); }

inline std::string sprite(std::string_view name, std::string_view more = "") {
    return concat(R"({"ASI":{"N":")", name, "\"", more, "}}");
}

inline std::string instance(std::string_view symbol, std::string_view more = "") {
    return concat(R"({"SI":{"SN":")", symbol, "\"", more, "}}");
}

inline std::string key(int tick, int duration, const Texts& elements, std::string_view more = "") {
    return concat(R"({"I":)", tick, R"(,"DU":)", duration, R"(,"E":)", json_array(elements), more, "}");
}

inline std::string label(std::string_view name, int tick, int duration, const Texts& elements = {}) {
    return key(tick, duration, elements, concat(R"(,"N":")", name, "\""));
}

inline std::string layer(const Texts& keyframes, std::string_view more = "") {
    return concat(R"({"FR":)", json_array(keyframes), more, "}");
}

/// A layer of one tick.
inline std::string still(const Texts& elements, std::string_view more = "") {
    return layer({key(0, 1, elements)}, more);
}

inline std::string timeline(const Texts& layers) { return concat(R"({"L":)", json_array(layers), "}"); }

inline std::string symbol(std::string_view name, const Texts& layers) {
    return concat(R"({"SN":")", name, R"(","TL":)", timeline(layers), "}");
}

inline std::string animation(const Texts& layers, const Texts& symbols = {}) {
    return concat(R"({"AN":{"N":"doc","SN":"main","TL":)", timeline(layers), R"(},"SD":{"S":)", json_array(symbols),
                  R"(},"MD":{"FRT":10}})");
}

/// Sprites of 8 × 4, side by side, each named by one of the letters.
inline std::string spritemap(std::string_view letters, std::string_view more = "") {
    Texts sprites;
    for (std::size_t i = 0; i < letters.size(); ++i) {
        sprites.push_back(concat(R"({"SPRITE":{"name":")", letters.substr(i, 1), R"(","x":)", 8 * i,
                                 R"(,"y":0,"w":8,"h":4)", more, "}}"));
    }
    return concat(R"({"ATLAS":{"SPRITES":)", json_array(sprites), R"(},"meta":{"image":"stated.png"}})");
}

/// The folders `rig` and `extra` each have an atlas, of the sprites `a` to `e` and `x` to `z`.
class AnimateExport : public Loading {
protected:
    AnimateExport() {
        files.add("rig/spritemap1.json", spritemap("abcde"));
        files.add("rig/spritemap1.png", png(64, 8));
        files.add("extra/spritemap1.json", spritemap("xyz"));
        files.add("extra/spritemap1.png", png(64, 8));
    }

    Asset rig(const Texts& layers, const Texts& symbols = {}) { return load_clean(path, animation(layers, symbols)); }
    Lines complaints(const Texts& layers, const Texts& symbols = {}) {
        return messages(path, animation(layers, symbols));
    }

    /// The sprites of each frame, back to front, with a bar between frames: "ab|c".
    static std::string shown(const Asset& asset, ClipRef clip = ClipId{0}) {
        std::string text;
        for (const auto parts : each_frame(asset, clip, [&](const Frame& frame) { return asset.parts(frame); })) {
            text += names_of(asset, parts) + "|";
        }
        return text.substr(0, text.size() - 1);
    }

    static std::string names_of(const Asset& asset, std::span<const Part> parts) {
        std::string text;
        for (const Part& part : parts) {
            for (const NamedRegion& named : asset.named_regions())
                text += named.region == part.region ? named.name : "";
        }
        return text;
    }

    static Texts clip_names(const Asset& asset) {
        Texts names;
        for (const Clip& clip : asset.clips()) names.push_back(clip.name);
        return names;
    }

    const std::string path = "rig/Animation.json";
    const std::string dot = symbol("dot", {still({sprite("a")})});
    /// Shows the sprites `a` to `e`, one a tick.
    const std::string count =
        symbol("count", {layer({key(0, 1, {sprite("a")}), key(1, 1, {sprite("b")}), key(2, 1, {sprite("c")}),
                                key(3, 1, {sprite("d")}), key(4, 1, {sprite("e")})})});
};

}  // namespace kineo::test
