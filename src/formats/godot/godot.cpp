#include "formats/godot/godot.hpp"

#include <algorithm>

#include "formats/godot/text.hpp"
#include "formats/sheets/timeline.hpp"
#include "formats/strings.hpp"
#include "model/asset_data.hpp"

namespace kineo::godot {
namespace {

using detail::concat;
using detail::quote;
using sheets::Sprite;

/// One parsed file. Its sections refer to its own members, so it stays where it is made.
struct File {
    File(std::string_view file_path, std::string file_text, const Limits& limits)
        : path{file_path},
          text{std::move(file_text)},
          sections{parse_sections(detail::decode_text(text, decoded), path, limits)} {
        for (const Section& section : sections) {
            if (section.kind.text == "resource") main = &section;
            by_id[{section.kind.text, field(section.head, "id").string()}] = &section;
        }
    }
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    [[nodiscard]] std::string type_of(const Section& section) const {
        return field((&section == main ? sections.front() : section).head, "type").string();
    }

    std::string path;
    std::string text;
    std::string decoded;
    std::vector<Section> sections;
    const Section* main = nullptr;  ///< A scene has none.
    std::map<std::pair<std::string_view, std::string>, const Section*> by_id;
};

std::string project_folder(const detail::Reading& reading) {
    if (!reading.options.root.empty()) return reading.options.root;
    detail::FileFinder finder{*reading.options.files};
    std::string own = detail::parent_of(reading.input.path());
    if (finder.find(own, "project.godot")) return own;
    return finder.parent_that_holds(own, "project.godot").value_or(own);
}

class Reader {
public:
    explicit Reader(detail::Reading& reading)
        : reading_{reading},
          sheet_{reading},
          textures_{reading, {.noun = "image", .from_root = true}},
          finder_{*reading.options.files},
          project_{project_folder(reading)} {}

    void run() {
        const std::string path = detail::normal_path(reading_.input.path());
        const File& file =
            files_
                .try_emplace(path, reading_.input.path(), std::string{reading_.input.bytes()}, reading_.options.limits)
                .first->second;
        const Section* chosen = nullptr;
        for (const Section& section : file.sections) {
            const bool is_own = &section == file.main || section.kind.text == "sub_resource";
            if (!is_own || file.type_of(section) != "SpriteFrames") continue;
            if (chosen != nullptr)
                warn(section.kind, "only the first SpriteFrames of a file is read; this one is ignored");
            if (chosen == nullptr) chosen = &section;
        }
        if (chosen == nullptr) return error(file.sections.front().kind, "the SpriteFrames has no [resource] section");
        for (const Value& animation : list(field(chosen->properties, "animations"), "animations")) {
            if (const std::optional<Fields> fields = animation.fields()) {
                add_animation(file, *fields, animation);
            } else {
                reject(animation, "an animation", "a dictionary");
            }
        }
    }

private:
    void add_animation(const File& file, const Fields& fields, const Value& where) {
        if (!field(fields, "name")) error(where, "an animation has no name");
        const std::string name = field(fields, "name").string();
        const std::string subject = detail::clip_subject(name);
        if (const Value written = field(fields, "name"); !detail::is_utf8(written.text)) {
            warn(written, concat(subject, ": ", detail::letters_lost));
        }
        const double fps = amount(field(fields, "speed"), 5, concat(subject, ": speed"));
        const Value loop = field(fields, "loop");
        const bool once = loop.text == "false" || loop.text == "0";
        const bool ping_pong = loop.text == "2";
        if (loop && !once && !ping_pong && loop.text != "true" && loop.text != "1") {
            reject(loop, concat(subject, ": loop"), "true, false, 0, 1 or 2");
        }

        const std::vector<Value> frames = list(field(fields, "frames"), concat(subject, ": frames"));
        if (frames.empty()) return warn(where, concat(subject, " has no frames, and is left out"));
        const sheets::Tag all{
            .to = static_cast<int>(frames.size()) - 1, .ping_pong = ping_pong, .place = where.place()};
        const sheets::Sequence sequence{name, unroll(all, sheet_), !once, where.place(), fps > 0 ? 1.0 : 0.0};
        if (sequence.stills.empty()) return;

        std::vector<sheets::Still> stills;
        for (const Value& frame : frames) {
            const std::optional<Fields> entry = frame.fields();
            const double weight = entry ? amount(field(*entry, "duration"), 1, concat(subject, ": duration")) : 1;
            Sprite sprite = follow(file, entry ? field(*entry, "texture") : frame, true);
            sprite.name = concat(name, " ", stills.size());
            stills.push_back(sheet_.add_sprite(std::move(sprite), from_seconds(fps > 0 ? weight / fps : weight)));
        }
        sheet_.add_clip(sequence, stills);
    }

    /// What a reference to a texture shows: nothing if it is null or refused.
    Sprite follow(const File& file, const Value& reference, bool needs_size) {
        if (!reference) return {};
        const bool external = reference.text.starts_with("Ext");
        const std::string_view function = external ? "ExtResource" : "SubResource";
        const auto arguments = reference.arguments(function);
        if (!arguments || arguments->size() != 1) {
            reject(reference, "a texture", "an ExtResource, a SubResource or null");
            return {};
        }
        const std::string id = arguments->front().string();
        const auto found = file.by_id.find({external ? "ext_resource" : "sub_resource", id});
        if (found == file.by_id.end()) {
            error(reference, concat("there is no ", function, " ", quote(id)));
            return {};
        }
        const Section& section = *found->second;
        Sprite sprite = texture_of(file, section);
        if (needs_size && sprite.texture && !sprite.untrimmed_size) {
            const std::string& path = reading_.builder.textures[detail::index(*sprite.texture)].path;
            error(section.kind, concat("the size of ", quote(path), " is needed, and cannot be read"),
                  Cause::file_access);
            return known_[&section].emplace();
        }
        return sprite;
    }

    /// Each section is read once. An image that could not be measured has no `untrimmed_size`.
    Sprite texture_of(const File& file, const Section& section) {
        const auto [entry, is_new] = known_.try_emplace(&section);
        std::optional<Sprite>& sprite = entry->second;
        if (sprite) return *sprite;
        if (!is_new) {
            error(section.kind, "this texture is its own atlas, directly or through others");
            return {};
        }
        if (const std::size_t limit = reading_.options.limits.nesting; depth_ >= limit) {
            error(section.kind, concat("atlases are nested deeper than the limit nesting=", limit), Cause::over_limit);
            return sprite.emplace();
        }
        ++depth_;
        Sprite found = section.kind.text == "ext_resource" ? read_external(file, section) : read_own(file, section);
        --depth_;
        return sprite.emplace(std::move(found));
    }

    Sprite read_own(const File& file, const Section& section) {
        const std::string type = file.type_of(section);
        if (type == "CanvasTexture") return follow(file, field(section.properties, "diffuse_texture"), false);
        if (type != "AtlasTexture") {
            error(section.kind, concat("a frame is a ", quote(type), "; only image files and AtlasTextures are read"));
            return {};
        }
        Rect region = rect(field(section.properties, "region"), "region");
        const Rect margin = rect(field(section.properties, "margin"), "margin");
        const Sprite atlas = follow(file, field(section.properties, "atlas"), region.empty());
        if (region.width == 0) region.width = atlas.stored.width;
        if (region.height == 0) region.height = atlas.stored.height;
        return {.texture = atlas.texture,
                .stored = {atlas.stored.x + region.x, atlas.stored.y + region.y, region.width, region.height},
                .offset = {margin.x, margin.y},
                .untrimmed_size = Vec2{region.width + margin.width, region.height + margin.height}};
    }

    Sprite read_external(const File& file, const Section& section) {
        constexpr std::string_view scheme = "res://";
        std::string written = field(section.head, "path").string();
        const bool from_project = written.starts_with(scheme);
        if (from_project) written.erase(0, scheme.size());
        const std::string folder = from_project ? project_ : detail::parent_of(file.path);
        if (detail::equal_but_for_case(detail::extension_of(written), ".tres")) {
            const File* other = open(folder, written, section.kind);
            return other != nullptr ? texture_of(*other, *other->main) : Sprite{};
        }

        const TextureId id = textures_.find_in(folder, written, section.kind.place());
        const Size size = reading_.builder.textures[detail::index(id)].size;
        if (size.empty()) return {.texture = id};
        const Vec2 whole{static_cast<float>(size.width), static_cast<float>(size.height)};
        return {.texture = id, .stored = {0, 0, whole.x, whole.y}, .untrimmed_size = whole};
    }

    /// A file with a main resource; or null, with an error.
    const File* open(std::string_view folder, std::string_view written, const Value& where) {
        const std::string path = finder_.find(folder, written).value_or(detail::join_paths(folder, written));
        auto known = files_.find(path);
        if (known == files_.end()) {
            Result<std::string> text = read_file(path, *reading_.options.files, reading_.options.limits);
            if (!text) {
                const Diagnostic& reason = text.diagnostics()[0];
                error(where, concat("texture ", quote(path), ": ", reason.message), reason.cause);
                return nullptr;
            }
            known = files_.try_emplace(path, path, *std::move(text), reading_.options.limits).first;
        }
        if (known->second.main != nullptr) return &known->second;
        error(where, concat("texture ", quote(path), " has no [resource] section"));
        return nullptr;
    }

    // Each of these reports a value of the wrong kind, and gives what an absent one means.

    std::vector<Value> list(const Value& value, std::string_view noun) {
        std::optional<std::vector<Value>> items = value.items();
        if (value && !items) reject(value, noun, "a list");
        return std::move(items).value_or(std::vector<Value>{});
    }

    double amount(const Value& value, double fallback, std::string_view noun) {
        const std::optional<double> number = detail::parse_double(value.text);
        if (number && *number >= 0) return *number;
        if (value) reject(value, noun, "a number from 0");
        return fallback;
    }

    Rect rect(const Value& value, std::string_view noun) {
        const std::vector<Value> arguments = value.arguments("Rect2").value_or(std::vector<Value>{});
        std::vector<float> numbers;
        for (const Value& argument : arguments) {
            if (const std::optional<float> number = detail::parse_float(argument.text)) numbers.push_back(*number);
        }
        if (arguments.size() == 4 && numbers.size() == 4) return {numbers[0], numbers[1], numbers[2], numbers[3]};
        if (value) reject(value, noun, "a Rect2 of four numbers");
        return {};
    }

    void reject(const Value& value, std::string_view noun, std::string_view wanted) {
        error(value, concat(noun, " must be ", wanted, ", not ", quote(value.string())));
    }
    void error(const Value& where, std::string message, Cause cause = Cause::bad_data) {
        reading_.diagnostics.error(where.place(), std::move(message), cause);
    }
    void warn(const Value& where, std::string message) {
        reading_.diagnostics.warning(where.place(), std::move(message));
    }

    detail::Reading& reading_;
    sheets::Sheet sheet_;
    detail::Textures textures_;
    detail::FileFinder finder_;
    std::string project_;
    std::map<std::string, File> files_;
    std::map<const Section*, std::optional<Sprite>> known_;  ///< Nothing while it is being read.
    std::size_t depth_ = 0;
};

bool is_wide_without_mark(detail::Input& input) {
    return input.opens_with('[') && input.text().substr(0, 2).find('\0') != std::string_view::npos;
}

}  // namespace

bool is_resource(detail::Input& input) {
    std::string_view text = detail::trim(input.text());
    while (text.starts_with(';')) text = detail::trim(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
    return text.starts_with("[gd_resource") || text.starts_with("[gd_scene");
}

bool claims(detail::Input& input) {
    if (is_wide_without_mark(input)) return input.mentions(R"([gd_resourcetype="SpriteFrames")");
    if (!is_resource(input)) return false;
    for (std::string_view rest = input.text(); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        const std::string_view head = detail::trim(line);
        const bool is_own = head.starts_with("[gd_resource") || head.starts_with("[sub_resource");
        if (is_own && head.find("\"SpriteFrames\"") != std::string_view::npos) return true;
    }
    return false;
}

void read(detail::Reading& reading) {
    reading.builder.format = "Godot SpriteFrames";
    if (is_wide_without_mark(reading.input))
        return reading.diagnostics.error(reading.builder.place, std::string{detail::not_text});
    try {
        Reader{reading}.run();
    } catch (const SyntaxError& error) {
        reading.diagnostics.error(error.place, error.message, error.cause);
    }
}

}  // namespace kineo::godot
