#include "atlas.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "json.hpp"

namespace samples {
namespace {

constexpr int sheet_width = 512;
constexpr int gap = 2;

void write_matrix(std::ostream& out, const Affine& m) {
    out << R"("MX":[)";
    for (const float factor : {m.a, m.b, m.c, m.d}) out << rounded(factor, 1000) << ',';
    out << rounded(m.tx, 10) << ',' << rounded(m.ty, 10) << ']';
}

std::string hex(Color color) {
    std::ostringstream out;
    out << '#' << std::hex << std::uppercase << std::setfill('0') << std::setw(6)
        << (color.r << 16 | color.g << 8 | color.b);
    return out.str();
}

void write_instance(std::ostream& out, const Instance& instance) {
    out << R"({"SI":{"SN":)" << std::quoted(instance.symbol) << ',';
    if (!instance.name.empty() || instance.additive || instance.glow) out << R"("ST":"MC",)";
    if (!instance.name.empty()) out << R"("IN":)" << std::quoted(instance.name) << ',';
    if (instance.first_frame != 0) out << R"("FF":)" << instance.first_frame << ',';
    write_matrix(out, instance.matrix);
    if (instance.tint) {
        out << R"(,"C":{"M":"T","TC":)" << std::quoted(hex(instance.tint->color)) << R"(,"TM":)"
            << instance.tint->amount << '}';
    } else if (instance.alpha < 1) {
        out << R"(,"C":{"M":"CA","AM":)" << rounded(instance.alpha, 100) << '}';
    }
    if (instance.additive) out << R"(,"B":0)";
    if (instance.glow) {
        out << R"(,"F":[{"N":"GF","BLX":16,"BLY":16,"Q":2,"STR":170,"C":)" << std::quoted(hex(*instance.glow)) << "}]";
    }
    out << "}}";
}

void write_layer(std::ostream& out, const Layer& layer) {
    out << R"( {"LN":)" << std::quoted(layer.name);
    if (layer.is_mask) out << R"(,"LT":"Clp")";
    if (!layer.masked_by.empty()) out << R"(,"Clpb":)" << std::quoted(layer.masked_by);
    out << ",\"FR\":[\n";
    int tick = 0;
    join(out, layer.keyframes, ",\n", [&](const Keyframe& keyframe) {
        out << R"(  {"I":)" << tick << R"(,"DU":)" << keyframe.ticks;
        if (!keyframe.label.empty()) out << R"(,"N":)" << std::quoted(keyframe.label);
        out << R"(,"E":[)";
        join(out, keyframe.instances, ",", [&](const Instance& instance) { write_instance(out, instance); });
        out << "]}";
        tick += keyframe.ticks;
    });
    out << "]}";
}

void write_symbol(std::ostream& out, const Symbol& symbol) {
    out << R"({"SN":)" << std::quoted(symbol.name) << ",\"TL\":{\"L\":[\n";
    const std::vector<Layer> top_first{symbol.layers.rbegin(), symbol.layers.rend()};
    join(out, top_first, ",\n", [&](const Layer& layer) { write_layer(out, layer); });
    out << "]}}";
}

void write_sprite_symbol(std::ostream& out, const Sprite& sprite) {
    out << R"({"SN":)" << std::quoted(sprite.name) << R"(,"TL":{"L":[{"LN":"art","FR":[{"I":0,"DU":1,"E":[{"ASI":{"N":)"
        << std::quoted(sprite.name) << ',';
    write_matrix(out, Affine::translation(-sprite.drawing.origin));
    out << "}}]}]}]}}";
}

kineo::Image turned_clockwise(const kineo::Image& upright) {
    kineo::Image turned{{upright.height(), upright.width()}};
    for (int y = 0; y < turned.height(); ++y) {
        for (int x = 0; x < turned.width(); ++x) turned.at(x, y) = upright.at(y, turned.width() - 1 - x);
    }
    return turned;
}

/// Sets each sprite's position, and returns the height of the sheet.
int pack_in_shelves(std::vector<PackedSprite>& all) {
    std::ranges::sort(all, {},
                      [](const PackedSprite& packed) { return std::pair{-packed.image.height(), packed.name}; });
    int left = gap;
    int top = gap;
    int bottom = 0;
    for (PackedSprite& packed : all) {
        if (left + packed.image.width() + gap > sheet_width) {
            left = gap;
            top = bottom;
        }
        packed.x = left;
        packed.y = top;
        left += packed.image.width() + gap;
        bottom = std::max(bottom, top + packed.image.height() + gap);
    }
    return bottom;
}

}  // namespace

kineo::Image pack(std::vector<PackedSprite>& all) {
    kineo::Image picture{{sheet_width, pack_in_shelves(all)}};
    for (const PackedSprite& packed : all) {
        for (int y = 0; y < packed.image.height(); ++y) {
            std::ranges::copy(packed.image.row(y), &picture.at(packed.x, packed.y + y));
        }
    }
    return picture;
}

std::string Atlas::animation() const {
    std::ostringstream out;
    out << R"({"MD":{"FRT":)" << ticks_per_second << "},\n\"AN\":";
    write_symbol(out, main);
    out << ",\n\"SD\":{\"S\":[\n";
    for (const Symbol& symbol : symbols) {
        write_symbol(out, symbol);
        out << ",\n";
    }
    join(out, sprites, ",\n", [&](const Sprite& sprite) { write_sprite_symbol(out, sprite); });
    out << "]}}\n";
    return out.str();
}

Spritemap Atlas::spritemap() const {
    std::vector<PackedSprite> all;
    for (const auto& [name, drawing] : sprites) {
        const bool tall = drawing.image.height() > drawing.image.width();
        all.push_back({name, tall ? turned_clockwise(drawing.image) : drawing.image, tall});
    }

    kineo::Image picture = pack(all);

    std::ostringstream out;
    out << std::boolalpha << "{\"ATLAS\":{\"SPRITES\":[\n";
    join(out, all, ",\n", [&](const PackedSprite& packed) {
        out << R"( {"SPRITE":{"name":)" << std::quoted(packed.name) << R"(,"x":)" << packed.x << R"(,"y":)" << packed.y
            << R"(,"w":)" << packed.image.width() << R"(,"h":)" << packed.image.height() << R"(,"rotated":)"
            << packed.rotated << "}}";
    });
    out << "]},\n"
        << R"("meta":{"image":"spritemap1.png","format":"RGBA8888","size":{"w":)" << picture.width() << R"(,"h":)"
        << picture.height() << "}}}\n";
    return {std::move(picture), out.str()};
}

}  // namespace samples
