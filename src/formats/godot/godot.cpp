#include "formats/godot/godot.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "formats/common/sheet_timeline.hpp"
#include "formats/godot/frame_textures.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::godot {
namespace {

using sheets::Sprite;

/// A `SpriteFrames` of a file, with the names that it can be asked for by: those of its nodes, then its id.
struct Choice {
    const Section* section = nullptr;
    std::vector<std::string> names{};
};

std::vector<Choice> sprite_frames_of(const File& file) {
    std::map<const Section*, std::vector<std::string>> nodes;
    for (const Section& node : file.sections) {
        if (node.kind.text != "node") continue;
        for (const std::string_view key : {"sprite_frames", "frames"}) {  // The keys of Godot 4 and Godot 3.
            const Section* section = file.sub_resource(field(node.properties, key));
            if (section != nullptr) nodes[section].push_back(field(node.head, "name").string());
        }
    }
    std::vector<Choice> choices;
    for (const Section& section : file.sections) {
        const bool is_own = &section == file.main || section.kind.text == "sub_resource";
        if (!is_own || file.type_of(section) != "SpriteFrames") continue;
        choices.push_back({&section, nodes[&section]});
        choices.back().names.push_back(&section == file.main ? "resource" : field(section.head, "id").string());
    }
    return choices;
}

/// Each by its first node and its id, since nodes may share a name.
std::string list_choices(std::span<const Choice> choices) {
    std::string text;
    for (const Choice& choice : choices.first(std::min<std::size_t>(choices.size(), 20))) {
        text += concat(text.empty() ? "" : ", ", quote(choice.names.front()));
        if (choice.names.size() > 1) text += concat(" (id ", quote(choice.names.back()), ")");
    }
    return text;
}

class Reader {
public:
    explicit Reader(ReadContext& context)
        : context_{context}, values_{context.diagnostics}, sheet_{context}, textures_{context, sheet_.textures()} {}

    void run() {
        const File& file = textures_.main_file();
        const Section* chosen = choose(file);
        if (chosen == nullptr) return;
        values_.misspelt_keys(chosen->properties, {"animations"});

        for (const Value& animation : values_.list(field(chosen->properties, "animations"), "animations")) {
            if (const std::optional<Fields> fields = animation.fields()) {
                add_animation(file, *fields, animation);
            } else {
                values_.reject(animation, "an animation", "a dictionary");
            }
        }
    }

private:
    /// Null, with an error, if the file lacks the one that is asked for.
    const Section* choose(const File& file) {
        context_.used_options.sprite_frames = true;
        const std::vector<Choice> choices = sprite_frames_of(file);
        const std::string& wanted = context_.options.sprite_frames;
        const Value& top = file.sections.front().kind;
        if (choices.empty()) {
            values_.error(top, "the SpriteFrames has no [resource] section");
            return nullptr;
        }
        if (wanted.empty() && choices.size() > 1) {
            values_.warn(
                choices[1].section->kind,
                concat("only the first SpriteFrames is read; --sprite-frames picks one of ", list_choices(choices)),
                Cause::left_out);
        }
        for (const Choice& choice : choices) {
            if (wanted.empty() || std::ranges::count(choice.names, wanted) > 0) return choice.section;
        }
        values_.error(top,
                      concat("there is no SpriteFrames ", quote(wanted), "; the file has ", list_choices(choices)));
        return nullptr;
    }

    void add_animation(const File& file, const Fields& fields, const Value& where) {
        values_.misspelt_keys(fields, {"frames", "loop", "name", "speed"});
        if (!field(fields, "name")) values_.error(where, "an animation has no name");
        const std::string name = field(fields, "name").string();
        const std::string subject = clip_label(name);
        if (const Value written = field(fields, "name"); !is_utf8(written.text)) {
            values_.warn(written, concat(subject, ": ", invalid_utf8_message));
        }
        const double fps = values_.non_negative(field(fields, "speed"), 5, concat(subject, ": speed"));
        const Value loop = field(fields, "loop");
        const bool once = loop.text == "false" || loop.text == "0";
        const bool ping_pong = loop.text == "2";
        if (loop && !once && !ping_pong && loop.text != "true" && loop.text != "1") {
            values_.reject(loop, concat(subject, ": loop"), "true, false, 0, 1 or 2");
        }

        const std::vector<Value> frames = values_.list(field(fields, "frames"), concat(subject, ": frames"));
        if (frames.empty())
            return values_.warn(where, concat(subject, " has no frames, and is left out"), Cause::left_out);
        const sheets::Tag all{
            .to = static_cast<int>(frames.size()) - 1, .ping_pong = ping_pong, .place = where.place()};
        const sheets::Sequence sequence{name, unroll(all, sheet_), !once, where.place(), fps > 0 ? 1.0 : 0.0};
        if (sequence.sheet_frames.empty()) return;

        std::vector<sheets::SheetFrame> sheet_frames;
        for (const Value& frame : frames) {
            const std::optional<Fields> entry = frame.fields();
            if (entry) values_.misspelt_keys(*entry, {"duration", "texture"});
            const double weight =
                entry ? values_.non_negative(field(*entry, "duration"), 1, concat(subject, ": duration")) : 1;
            Sprite sprite = textures_.sprite(file, entry ? field(*entry, "texture") : frame);
            sprite.is_name_generated = true;
            sprite.name = concat(name, " ", sheet_frames.size());
            sheet_frames.push_back(sheet_.add_sprite(std::move(sprite), from_seconds(fps > 0 ? weight / fps : weight)));
        }
        sheet_.add_clip(sequence, sheet_frames);
    }

    ReadContext& context_;
    TypedReader values_;
    sheets::SheetBuilder sheet_;
    FrameTextures textures_;
};

bool is_wide_without_mark(Input& input) {
    return input.opens_with('[') && input.text().substr(0, 2).find('\0') != std::string_view::npos;
}

/// Whether it is a text resource or scene, with or without a SpriteFrames.
bool is_resource(Input& input) {
    std::string_view text = trim(input.text());
    while (text.starts_with(';')) text = trim(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
    return text.starts_with("[gd_resource") || text.starts_with("[gd_scene");
}

bool detect(Input& input) {
    if (is_wide_without_mark(input)) return input.mentions(R"([gd_resourcetype="SpriteFrames")");
    if (!is_resource(input)) return false;
    for (std::string_view rest = input.text(); !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        const std::string_view head = trim(line);
        const bool is_own = head.starts_with("[gd_resource") || head.starts_with("[sub_resource");
        if (is_own && head.find("\"SpriteFrames\"") != std::string_view::npos) return true;
    }
    return false;
}

std::string_view explain_rejection(Input& input) {
    return is_resource(input) ? "this Godot file has no SpriteFrames of its own" : "";
}

void read(ReadContext& context) {
    context.builder.format = "Godot SpriteFrames";
    if (is_wide_without_mark(context.input))
        return context.diagnostics.error(context.builder.place, std::string{not_text_message});
    try {
        Reader{context}.run();
    } catch (const SyntaxError& error) {
        context.diagnostics.error(error.place, error.message, error.cause);
    }
}

}  // namespace

constinit const Format format{
    .detect = detect, .read_asset = read, .writers = writers, .explain_rejection = explain_rejection};

}  // namespace kineo::detail::godot
