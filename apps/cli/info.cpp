#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands.hpp"
#include "console.hpp"
#include "info_json.hpp"
#include "kineo/library/folder_documents.hpp"

namespace kineo::cli {
namespace {

using TableRow = std::vector<std::string>;

std::size_t characters(std::string_view utf8) {
    return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// The first row is the heading. `alignment` has a '<' or '>' for each column. An empty column is left out.
void print_table(const std::vector<TableRow>& rows, std::string_view alignment) {
    if (rows.size() < 2) return;
    std::vector<std::string> lines(rows.size());
    for (std::size_t column = 0; column < alignment.size(); ++column) {
        if (std::all_of(rows.begin() + 1, rows.end(), [&](const TableRow& row) { return row[column].empty(); }))
            continue;
        std::size_t width = 0;
        for (const TableRow& row : rows) width = std::max(width, characters(row[column]));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::string& cell = rows[i][column];
            const std::string padding(width - characters(cell), ' ');
            lines[i] += "  " + (alignment[column] == '<' ? cell + padding : padding + cell);
        }
    }
    fmt::print("\n");
    for (const std::string& line : lines) fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
}

std::string seconds(Flicks time) { return fmt::format("{:.3f} s", to_seconds(time)); }

/// The first five distinct names of the clip's events, shapes or points.
template <class Named>
std::string names_in(const Asset& asset, const Clip& clip,
                     std::span<const Named> (Asset::*things)(const Frame&) const) {
    std::vector<std::string_view> seen;
    std::string names;
    for (const Frame& frame : asset.frames(clip)) {
        for (const Named& thing : (asset.*things)(frame)) {
            if (std::ranges::find(seen, thing.name) != seen.end()) continue;
            if (seen.size() == 5) return names + ", ...";
            names += (seen.empty() ? "" : ", ") + printable(thing.name);
            seen.emplace_back(thing.name);
        }
    }
    return names;
}

void print_textures(const Asset& asset) {
    std::vector<TableRow> rows{{"Texture", "Size"}};
    for (const Texture& texture : asset.textures()) {
        const Size size = texture.size;
        TableRow row{printable(texture.path), size.empty() ? "missing" : fmt::format("{}x{}", size.width, size.height)};
        if (row != rows.back()) rows.push_back(std::move(row));  // Several may have been packed onto one sheet.
    }
    print_table(rows, "<>");
}

std::string passes_text(const Clip& clip) {
    if (clip.loop) return "loop";
    return clip.repeat == 1 ? "once" : fmt::format("{} times", clip.repeat);
}

void print_clips(const Asset& asset) {
    std::vector<TableRow> rows{{"Clip", "Frames", "Length", "Loop", "Speed", "Next", "Events", "Shapes", "Points"}};
    for (const Clip& clip : asset.clips()) {
        rows.push_back({clip.name.empty() ? "\"\"" : printable(clip.name),
                        asset.skeleton() != nullptr ? "" : std::to_string(clip.frames.count), seconds(clip.duration),
                        passes_text(clip), clip.speed == 1 ? "" : fmt::format("{}", clip.speed),
                        clip.next == ClipId::none ? "" : printable(asset.clip(clip.next).name),
                        names_in(asset, clip, &Asset::events), names_in(asset, clip, &Asset::shapes),
                        names_in(asset, clip, &Asset::points)});
    }
    print_table(rows, "<>><><<<<");
}

void print_rig(const Asset& asset) {
    std::vector<TableRow> rows{{"Symbol (--symbol NAME makes it a clip)"}};
    for (const std::string& symbol : asset.symbols()) rows.push_back({printable(symbol)});
    print_table(rows, "<");
    if (const Skeleton* skeleton = asset.skeleton(); skeleton != nullptr && skeleton->armatures.size() > 1) {
        rows = {{"Armature (the first is loaded; --armature NAME loads another)"}};
        for (const NameRef armature : skeleton->armatures) rows.push_back({printable(skeleton->name(armature))});
        print_table(rows, "<");
    }
    if (const std::optional<RigAnchor>& anchor = asset.anchor()) {
        fmt::print("\n  Anchor: {:.6g}x{:.6g}, from the first frame of \"{}\"\n", anchor->box.width, anchor->box.height,
                   printable(anchor->clip));
    }
}

void print_skeleton(const Skeleton& skeleton) {
    fmt::print("\n  Skeleton: {}, {}, {}, {}\n", counted(skeleton.bones.size(), "bone"),
               counted(skeleton.slots.size(), "slot"), counted(skeleton.attachments.size(), "attachment"),
               counted(skeleton.constraints.size(), "constraint"));
    std::vector<TableRow> rows{{"Skin (--skin NAME wears it)", "Attachments"}};
    for (const AttachmentSet& set : skeleton.sets)
        rows.push_back({printable(skeleton.name(set)), std::to_string(set.entries.count)});
    print_table(rows, "<>");
}

std::string property_names(const Tween& tween) {
    if (tween.properties().size() == property_count) return "all";
    std::string names;
    for (const Property property : tween.properties())
        names.append(names.empty() ? "" : ", ").append(webgal_name(property));
    return names;
}

// Each `describe` finishes the summary line, then prints its tables.

void describe(const Asset& asset) {
    fmt::print("{}\n", counted(asset.clips().size(), "clip"));
    print_textures(asset);
    print_clips(asset);
    print_rig(asset);
    if (const Skeleton* skeleton = asset.skeleton()) print_skeleton(*skeleton);
}

void describe(const Tween& tween) {
    fmt::print("{}, {}\n", counted(tween.key_times().size(), "keyframe"), seconds(tween.duration()));
    std::vector<Properties> keys{tween.sample({}, Flicks{})};
    for (const Flicks time : tween.key_times()) keys.push_back(tween.sample({}, time));
    std::vector<TableRow> rows{{"Property, from the defaults", "Start", "Least key", "Greatest key", "End"}};
    for (const Property property : tween.properties()) {
        const auto value = [&](const Properties& key) { return key[property]; };
        const auto shown = [&](const Properties& key) { return fmt::format("{:g}", value(key)); };
        const auto [least, greatest] = std::ranges::minmax(keys, {}, value);
        rows.push_back({std::string{webgal_name(property)}, shown(keys.front()), shown(least), shown(greatest),
                        shown(keys.back())});
    }
    print_table(rows, "<>>>>");
}

void describe(const TweenTable& table) {
    fmt::print("{}\n", counted(table.size(), "animation"));
    std::vector<TableRow> rows{{"Name", "Keyframes", "Length", "Properties"}};
    for (const auto& [name, tween] : table) {
        rows.push_back({printable(name), std::to_string(tween.key_times().size()), seconds(tween.duration()),
                        property_names(tween)});
    }
    print_table(rows, "<>><");
}

std::string action_text(const Action& action, const Actor& actor) {
    switch (action.kind) {
        case ActionKind::enter:
            return fmt::format("enters as {}{}", printable(actor.file), actor.asset ? "" : " (not shown)");
        case ActionKind::set: return "stops what it was doing";
        case ActionKind::animate:
            return action.tween.properties().empty() ? "holds" : "animates " + property_names(action.tween);
        default: return "leaves";
    }
}

void describe(const Scene& scene) {
    std::vector<TableRow> rows{{"Time", "Length", "Line", "Target", "Action"}};
    for (const Action& action : scene.actions) {
        const Actor& actor = scene.actors[action.actor];
        if (actor.role == Role::stage && action.kind == ActionKind::enter) continue;
        rows.push_back({seconds(action.at), action.tween ? seconds(action.tween.duration()) : "",
                        std::to_string(action.line), printable(actor.target), action_text(action, actor)});
    }
    fmt::print("{}, {}\n", counted(rows.size() - 1, "action"), seconds(scene.duration));
    print_table(rows, ">>><<");
}

void describe(const Graph& graph) {
    const GraphBuilder& parts = graph.definition();
    fmt::print("{}, {}\n\n  Id: {}\n", counted(parts.states.size(), "state"),
               counted(parts.transitions.size(), "transition"), printable(parts.name));
    if (!parts.asset_path.empty()) fmt::print("  Asset: {}\n", printable(parts.asset_path));

    std::vector<TableRow> rows{{"Parameter", "Type", "Initially"}};
    for (const Parameter& parameter : parts.parameters) {
        std::string type{to_string(parameter.type)};
        if (!parameter.values.empty()) type = printable(fmt::format("{}", fmt::join(parameter.values, " | ")));
        if (parameter.expires) type += fmt::format(" for {} s", to_seconds(parameter.expires->flicks()));
        rows.push_back({printable(parameter.name), type, to_string(parameter.initial.value_or(false))});
    }
    print_table(rows, "<<<");

    rows = {{"State", "Clip", "Loop", "Speed"}};
    for (const GraphState& state : parts.states) {
        const char* loop = state.loop == true ? "loop" : "once";
        rows.push_back({printable(state.name) + (state.name == graph.default_state() ? " (default)" : ""),
                        printable(state.clip_name()), state.loop ? loop : "",
                        state.speed == 1 ? "" : fmt::format("{}", state.speed)});
    }
    print_table(rows, "<<<>");

    rows = {{"From", "To", "When"}};
    for (const Transition& transition : parts.transitions) {
        rows.push_back({printable(transition.from.value_or("(any)")), printable(transition.to),
                        printable(kineo::describe(transition))});
    }
    print_table(rows, "<<<");
}

/// Prints each file's tables as it comes, or gathers its JSON.
class InfoReport {
public:
    explicit InfoReport(bool as_json) : as_json_{as_json} {}

    void add(const std::string& path, const Document& document) {
        if (as_json_) {
            files_.push_back(info_json(path, document));
        } else {
            fmt::print("{}{}: {}, ", is_empty_ ? "" : "\n", printable(path), document.format);
            std::visit([](const auto& content) { describe(content); }, document.content);
        }
        is_empty_ = false;
    }

    void add_pack(const std::string& path, const Pack& pack) {
        for (const Document& entry : entries_of(pack)) {
            add(as_json_ ? path : fmt::format("{} --entry {}", path, entry.id), entry);
            if (as_json_) files_.back()["entry"] = entry.id;
        }
    }

    void add_folder(const std::string& folder, FolderDocuments found) {
        std::ranges::sort(found.entries, {}, [](const FolderDocuments::Entry& entry) {
            return std::pair{entry.path.ends_with(".kineo.json"), std::string_view{entry.path}};
        });
        print(found.diagnostics);
        if (found.diagnostics.has_errors()) failed_.push_back(folder);
        for (const auto& [path, document] : found.entries) {
            print(document.diagnostics());
            if (document) add(path, *document);
            if (!document) failed_.push_back(path);
        }
        if (is_empty_ && failed_.empty()) print_message(folder, "note", "no animation files here");
    }

    void finish() const {
        if (as_json_) print({{"files", files_}, {"failed", failed_}});
        if (!failed_.empty()) throw Failure{};
    }

private:
    bool as_json_;
    bool is_empty_ = true;
    Json files_ = Json::array();
    std::vector<std::string> failed_;
};

void report_folder(const Source& folder, InfoReport& report) {
    std::vector<std::string> lines;
    const Log keep_line = [&](std::string_view line) { lines.emplace_back(line); };
    const Result<Document> whole = load_document(folder.path, folder.options, folder.log ? keep_line : Log{});
    const Asset* asset = whole ? std::get_if<Asset>(&whole->content) : nullptr;
    if (asset != nullptr && asset->anchor()) {
        for (const std::string& line : lines) folder.log(line);
        return report.add(folder.path, require(whole));
    }

    FolderDocuments found = load_documents(folder.path, folder.options, folder.log);
    // A folder with only numbered pictures is shown as the one asset that the other commands make of it.
    const auto is_a_part = [&](const FolderDocuments::Entry& entry) {
        return entry.document && entry.document->format == whole->format &&
               (entry.document->sidecar.empty() || entry.path == folder.path);
    };
    if (whole && !found.entries.empty() && std::ranges::all_of(found.entries, is_a_part))
        return report.add(folder.path, require(whole));
    report.add_folder(folder.path, std::move(found));
}

}  // namespace

void dot(const Source& source) {
    const Document document = source.load_any();
    const Graph* graph = std::get_if<Graph>(&document.content);
    if (graph == nullptr) fail(source.path, "--dot needs a state graph, and this file's format is " + document.format);
    fmt::print("{}", printable_lines(to_dot(*graph)));
}

void info(const Source& source, bool as_json) {
    InfoReport report{as_json};
    if (is_whole_pack(source.path, source.options)) {
        report.add_pack(source.path, require(load_pack(source.path, source.options)));
    } else if (source.options.files->kind(source.path) == Files::Kind::folder) {
        report_folder(source, report);
    } else {
        report.add(source.path, source.load_any());
    }
    report.finish();
}

}  // namespace kineo::cli
