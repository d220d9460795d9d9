#include "formats/animate/elements.hpp"

#include <optional>

#include "formats/animate/effects.hpp"
#include "model/asset_data.hpp"
#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::animate {
namespace {

/// Picks the matrix from among the members of a sprite or an instance, which may give it in several forms at once.
class MatrixReader {
public:
    /// False if the member is no matrix.
    bool read(const Value& member) {
        if (member.is("M3D", "Matrix3D")) {
            offer(Form::spatial,
                  member.kind() == JsonKind::object ? from_named_cells(member) : from_16_numbers(member));
        } else if (member.is("MX", "Matrix")) {
            offer(Form::flat, from_6_numbers(member));
        } else if (member.is("POS", "Position")) {
            offer(Form::position, Affine::translation({member.find("x", "x").real(), member.find("y", "y").real()}));
        } else {
            return false;
        }
        return true;
    }

    [[nodiscard]] const Affine& matrix() const { return matrix_; }

private:
    /// In rising order of priority.
    enum class Form : std::uint8_t { none, position, spatial, flat };

    void offer(Form form, const Affine& matrix) {
        if (form <= form_) return;
        form_ = form;
        matrix_ = matrix;
    }

    static Affine from_6_numbers(const Value& array) {
        std::array<float, 6> m{};
        return array.numbers(m) ? Affine{m[0], m[1], m[2], m[3], m[4], m[5]} : Affine{};
    }

    static Affine from_16_numbers(const Value& array) {
        std::array<float, 16> m{};
        return array.numbers(m) ? Affine{m[0], m[1], m[4], m[5], m[12], m[13]} : Affine{};
    }

    static Affine from_named_cells(const Value& object) {
        Affine m;
        for (const Value& cell : object.members()) {
            if (cell.key() == "m00") m.a = cell.real();
            if (cell.key() == "m01") m.b = cell.real();
            if (cell.key() == "m10") m.c = cell.real();
            if (cell.key() == "m11") m.d = cell.real();
            if (cell.key() == "m30") m.tx = cell.real();
            if (cell.key() == "m31") m.ty = cell.real();
        }
        return m;
    }

    Affine matrix_;
    Form form_ = Form::none;
};

Loop read_loop(const Value& member) {
    const std::string_view mode = member.string();
    if (mode == "LP" || mode == "loop") return Loop::loop;
    if (mode == "PO" || mode == "playonce") return Loop::once;
    if (mode == "SF" || mode == "singleframe") return Loop::single_frame;
    if (mode == "LPR" || mode == "loopR") return Loop::loop_reverse;
    if (mode == "POR" || mode == "playonceR") return Loop::once_reverse;
    if (!mode.empty()) member.warning(concat("the loop mode ", quote(mode), " is unknown, and played as a loop"));
    return Loop::loop;
}

/// Animate's own exporter drops blend modes, so artists put the code in the instance's name: `halo_bl0`, `_bl9_shade`.
struct InstanceName {
    std::string name{};  ///< Without the code.
    std::optional<int> blend_code{};

    static InstanceName of(std::string_view written) {
        constexpr std::string_view mark = "_bl";
        for (std::size_t at = written.find(mark); at != std::string_view::npos; at = written.find(mark, at + 1)) {
            std::string_view rest = written.substr(at + mark.size());
            const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
            if (digits.empty()) continue;
            rest.remove_prefix(digits.size());
            if (rest == "_" || (at == 0 && rest.starts_with('_'))) rest.remove_prefix(1);
            return {concat(written.substr(0, at), rest), parse_int(digits)};
        }
        return {std::string{written}};
    }
};

/// The members of a symbol instance.
struct Instance {
    std::optional<std::string_view> symbol{};
    std::string_view name{};
    std::string_view type{};
    Playback playback{};
    MatrixReader placement{};
    EffectReader effect{};
    bool has_bitmap = false;

    void read(const Value& member) {
        if (member.is("SN", "SYMBOL_name")) {
            symbol = member.string();
        } else if (member.is("IN", "Instance_Name")) {
            name = member.string();
        } else if (member.is("ST", "symbolType")) {
            type = member.string();
        } else if (member.is("FF", "firstFrame")) {
            playback.first = member.integer();
        } else if (member.is("LF", "lastFrame")) {
            playback.last = member.integer(-1);
        } else if (member.is("LP", "loop")) {
            playback.loop = read_loop(member);
        } else if (member.is("BM", "bitmap")) {
            has_bitmap = true;
        } else if (!placement.read(member)) {
            effect.read(member);
        }
    }

    /// Only a graphic uses its own playback settings.
    [[nodiscard]] Playback playback_by_type(bool hold_movie_clips) const {
        if (type == "MC" || type == "movieclip") return {hold_movie_clips ? Loop::single_frame : Loop::loop};
        if (type == "B" || type == "button") return {Loop::single_frame};
        return playback;
    }

    /// Older versions of Animate write this placeholder for every graphic, which cannot be named.
    [[nodiscard]] bool is_named() const { return !name.empty() && name != "InstName"; }
};

}  // namespace

ElementReader::ElementReader(Rig& rig, std::span<const NamedRegion> sprites, bool hold_movie_clips)
    : rig_{rig}, sprites_{sprites}, hold_movie_clips_{hold_movie_clips} {
    sprites_by_name_.reserve(sprites.size());
    for (std::uint32_t i = 0; i < sprites.size(); ++i) sprites_by_name_.emplace(sprites[i].name, i);
}

void ElementReader::read(const Value& element) {
    for (const Value& member : element.members()) {
        if (member.is("SI", "SYMBOL_Instance")) {
            read_instance(member);
        } else if (member.is("ASI", "ATLAS_SPRITE_instance")) {
            show_sprite(member, rig_.elements.emplace_back());
        } else if (member.is("TFI", "textFIELD_Instance")) {
            member.warning("live text is not drawn; break it apart before exporting");
        }
    }
}

std::uint32_t ElementReader::symbol(std::string_view name) {
    if (const auto known = symbols_by_name_.find(name); known != symbols_by_name_.end()) return known->second;
    symbols_by_name_.emplace(name, next_index(rig_.symbols));
    rig_.symbols.push_back({.name = std::string{name}});
    return next_index(rig_.symbols) - 1;
}

void ElementReader::read_instance(const Value& value) {
    Instance instance;
    for (const Value& member : value.members()) instance.read(member);
    const Affine& matrix = instance.placement.matrix();

    if (instance.is_named()) {
        auto [name, blend_code] = InstanceName::of(instance.name);
        if (blend_code) instance.effect.suggest_blend(*blend_code, value);
        if (!name.empty()) {
            rig_.elements.push_back({matrix, Element::Kind::point, next_index(rig_.names)});
            rig_.names.push_back(std::move(name));
        }
    }

    Element element{.matrix = matrix, .effect = std::move(instance.effect).add_to(rig_.effects)};
    if (instance.has_bitmap) {
        // Animate 2018 leaves a symbol that is just one bitmap out of the dictionary.
        show_sprite(value.find("BM", "bitmap"), element);
    } else if (instance.symbol) {
        element.kind = Element::Kind::symbol;
        element.target = symbol(*instance.symbol);
        element.playback = instance.playback_by_type(hold_movie_clips_);
    } else {
        if (value.kind() == JsonKind::object) value.error("SN or SYMBOL_name is missing");
        return;
    }
    rig_.elements.push_back(element);
}

void ElementReader::show_sprite(const Value& sprite, Element& element) {
    std::string_view name;
    MatrixReader placement;
    for (const Value& member : sprite.members()) {
        if (!placement.read(member) && member.is("N", "name")) name = member.string();
    }
    if (const auto known = sprites_by_name_.find(name); known != sprites_by_name_.end()) {
        const NamedRegion& picture = sprites_[known->second];
        element.matrix = element.matrix * placement.matrix() * picture.matrix;
        element.kind = Element::Kind::sprite;
        element.target = index(picture.region);
    } else {
        element.kind = Element::Kind::symbol;
        element.target = placeholder(sprite, name);
    }
}

std::uint32_t ElementReader::placeholder(const Value& sprite, std::string_view name) {
    const auto [entry, is_new] = placeholders_by_name_.emplace(name, next_index(rig_.symbols));
    if (is_new) {
        rig_.symbols.push_back({.missing = Diagnostic{.place = sprite.place(),
                                                      .message = concat("no spritemap has the sprite ", quote(name))}});
    }
    return entry->second;
}

}  // namespace kineo::detail::animate
