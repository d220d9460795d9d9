#include "rig_export.hpp"

#include <cmath>
#include <random>

#include "model/text.hpp"

// The main timeline shows one action under each label. An action has a layer for each limb, tweened, which Animate
// writes as a keyframe a tick. A limb is two or three pieces, and a piece flips through a few sprites.
namespace kineo::bench {
namespace {

using detail::concat;

constexpr int actions = 12;
constexpr int ticks_per_action = 44;
constexpr int limbs = 12;
constexpr int most_pieces_per_limb = 3;
constexpr int sprites_per_piece = 4;
constexpr int pieces = limbs * most_pieces_per_limb;
constexpr int sheet_columns = 12;
constexpr int cell = 80;

template <class Item>
std::string list(int count, const Item& item) {
    std::string text = "[";
    for (int i = 0; i < count; ++i) text += concat(i == 0 ? "" : ",", item(i));
    return text + "]";
}

std::string keyframe(int tick, int duration, const std::string& element) {
    return concat(R"({"I":)", tick, R"(,"DU":)", duration, R"(,"E":[)", element, "]}");
}

std::string layer(int number, const std::string& keyframes) {
    return concat(R"({"LN":"Layer )", number, R"(","FR":)", keyframes, "}");
}

std::string symbol(const std::string& name, const std::string& layers) {
    return concat(R"({"SN":")", name, R"(","TL":{"L":)", layers, "}}");
}

class Generator {
public:
    std::string animation() {
        const std::string stage = main_timeline();
        const std::string symbols = list(actions + limbs + pieces, [this](int i) {
            return i < actions ? action(i) : i < actions + limbs ? limb(i - actions) : piece(i - actions - limbs);
        });
        return concat(R"({"AN":{"N":"knight","SN":"knight","TL":{"L":)", stage, R"(}},"SD":{"S":)", symbols,
                      R"(},"MD":{"FRT":24.0}})");
    }

private:
    std::string main_timeline() {
        const std::string labels = list(actions, [](int i) {
            return concat(R"({"N":"move )", i, R"(","I":)", i * ticks_per_action, R"(,"DU":)", ticks_per_action,
                          R"(,"E":[]})");
        });
        const std::string art = list(actions, [this](int i) {
            return keyframe(i * ticks_per_action, ticks_per_action, instance(concat("knight/actions/action ", i)));
        });
        return concat("[", layer(0, labels), ",", layer(1, art), "]");
    }

    std::string action(int number) {
        return symbol(concat("knight/actions/action ", number), list(limbs, [&](int part) {
                          return layer(
                              part, list(ticks_per_action, [&](int tick) {
                                  const std::string effect = part % 6 == 5 && number % 2 == 1 ? color_effect(tick) : "";
                                  return keyframe(tick, 1,
                                                  instance(concat("knight/limbs/limb ", part), tick % sprites_per_piece,
                                                           part == 0 ? "hand" : "", effect));
                              }));
                      }));
    }

    std::string limb(int number) {
        return symbol(concat("knight/limbs/limb ", number), list(most_pieces_per_limb - number % 2, [&](int i) {
                          const std::string name = concat("knight/pieces/piece ", number * most_pieces_per_limb + i);
                          return layer(i, concat("[", keyframe(0, sprites_per_piece, instance(name)), "]"));
                      }));
    }

    std::string piece(int number) {
        const std::string keyframes = list(sprites_per_piece, [&](int i) {
            return keyframe(i, 1,
                            concat(R"({"ASI":{"N":")", number * sprites_per_piece + i, R"(","M3D":)", matrix(), "}}"));
        });
        return symbol(concat("knight/pieces/piece ", number), concat("[", layer(0, keyframes), "]"));
    }

    std::string instance(const std::string& shown, int first_frame = 0, std::string_view name = "",
                         std::string_view effect = "") {
        const double pivot = between(-40, 40, 20);
        return concat(R"({"SI":{"SN":")", shown, R"(","IN":")", name, R"(","ST":"G","FF":)", first_frame,
                      R"(,"LP":"LP","TRP":{"x":)", pivot, R"(,"y":)", -pivot, R"(},"M3D":)", matrix(), effect, "}}");
    }

    std::string color_effect(int tick) {
        const double amount = between(0, 1, 100);
        return tick % 2 == 0 ? concat(R"(,"C":{"M":"CA","AM":)", amount, "}")
                             : concat(R"(,"C":{"M":"T","TC":"#FF6633","TM":)", amount, "}");
    }

    std::string matrix() {
        const double angle = between(-3, 3, 1000);
        const double scale = between(0.8, 1.2, 1000);
        const double cos = std::round(std::cos(angle) * scale * 65536) / 65536;
        const double sin = std::round(std::sin(angle) * scale * 65536) / 65536;
        const double x = between(-150, 150, 20);
        const double y = between(-150, 150, 20);
        const auto a = static_cast<float>(cos);
        const auto b = static_cast<float>(sin);
        return concat("[", a, ",", b, ",0.0,0.0,", -b, ",", a, ",0.0,0.0,0.0,0.0,1.0,0.0,", x, ",", y, ",0.0,1.0]");
    }

    /// The standard distributions differ between libraries.
    double between(double least, double most, double steps_per_unit) {
        const double unit = static_cast<double>(random_()) / static_cast<double>(std::mt19937::max());
        return std::round(std::lerp(least, most, unit) * steps_per_unit) / steps_per_unit;
    }

    std::mt19937 random_;
};

std::string spritemap() {
    const std::string sprites = list(pieces * sprites_per_piece, [](int i) {
        return concat(R"({"SPRITE":{"name":")", i, R"(","x":)", i % sheet_columns * cell, R"(,"y":)",
                      i / sheet_columns * cell, R"(,"w":)", cell - i % 37, R"(,"h":)", cell - i % 23, R"(,"rotated":)",
                      i % 5 == 0 ? "true" : "false", "}}");
    });
    return concat(R"({"ATLAS":{"SPRITES":)", sprites, R"(},"meta":{"image":"spritemap1.png"}})");
}

}  // namespace

RigExport generate_rig() { return {Generator{}.animation(), spritemap(), sheet_columns * cell}; }

}  // namespace kineo::bench
