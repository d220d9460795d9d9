#include <fmt/core.h>

#include <algorithm>

#include "commands.hpp"
#include "console.hpp"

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

std::string event_names(const Asset& asset, const Clip& clip) {
    std::vector<std::string_view> seen;
    std::string names;
    for (const Frame& frame : asset.frames(clip)) {
        for (const FrameEvent& event : asset.events(frame)) {
            if (std::ranges::find(seen, event.name) != seen.end()) continue;
            if (seen.size() == 8) return names + ", ...";
            names += (seen.empty() ? "" : ", ") + printable(event.name);
            seen.emplace_back(event.name);
        }
    }
    return names;
}

void print_textures(const Asset& asset) {
    std::vector<TableRow> rows{{"Texture", "Size"}};
    for (const Texture& texture : asset.textures()) {
        const Size size = texture.size;
        rows.push_back(
            {printable(texture.path), size.empty() ? "missing" : fmt::format("{}x{}", size.width, size.height)});
    }
    print_table(rows, "<>");
}

void print_clips(const Asset& asset) {
    std::vector<TableRow> rows{{"Clip", "Frames", "Length", "Loop", "Speed", "Next", "Events"}};
    for (const Clip& clip : asset.clips()) {
        rows.push_back({clip.name.empty() ? "\"\"" : printable(clip.name), std::to_string(clip.frames.count),
                        fmt::format("{:.3f} s", to_seconds(clip.duration)), clip.loop ? "loop" : "once",
                        clip.speed == 1 ? "" : fmt::format("{}", clip.speed),
                        clip.next == ClipId::none ? "" : printable(asset.clip(clip.next).name),
                        event_names(asset, clip)});
    }
    print_table(rows, "<>><><<");
}

void print_rig(const Asset& asset) {
    std::vector<TableRow> rows{{"Symbol (--symbol NAME makes it a clip)"}};
    for (const std::string& symbol : asset.symbols()) rows.push_back({printable(symbol)});
    print_table(rows, "<");
    if (const std::optional<Anchor>& anchor = asset.anchor()) {
        fmt::print("\n  Anchor: {:.6g}x{:.6g}, from the first frame of \"{}\"\n", anchor->box.width, anchor->box.height,
                   printable(anchor->clip));
    }
}

}  // namespace

void info(const Source& source) {
    const Asset asset = source.load();
    fmt::print("{}: {}, {}\n", source.path, asset.format(), counted(asset.clips().size(), "clip"));
    print_textures(asset);
    print_clips(asset);
    print_rig(asset);
}

}  // namespace kineo::cli
