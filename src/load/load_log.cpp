#include <cmath>

#include "load/loaders.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

void log_line(const Log& log, const auto&... pieces) { log(printable(concat("[AnimationManager] ", pieces...))); }

std::string counted(std::size_t count, std::string_view noun) {
    return concat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace

void log_load(const Log& log, std::string_view path, const Result<Asset>& asset, std::span<const int> columns) {
    if (!log) return;
    log_line(log, "Loading bank from '", path, "'");
    if (!asset) return log_line(log, "Failed to load bank from '", path, "'");

    log_line(log, "  ID: ", asset->name());
    for (std::size_t i = 0; i < asset->textures().size(); ++i) {
        const Size size = asset->textures()[i].size;
        const bool has_grid = i < columns.size() && columns[i] > 0;
        log_line(log, "  Spritesheet: ", size.empty() ? "missing" : concat(size.width, "\xC3\x97", size.height),
                 has_grid ? concat(" (", counted(columns[i], "column"), ")") : "");
    }
    for (const Clip& clip : asset->clips()) {
        const double seconds = std::round(to_seconds(clip.duration) * 1000) / 1000;
        log_line(log, "  Animation '", clip.name, "': ", counted(clip.frames.count, "frame"), " (", seconds, "s ",
                 clip.loop ? "loop" : "once", ")");
    }
    log_line(log, "Loaded bank '", asset->name(), "' successfully");
}

void log_load(const Log& log, std::string_view path, const Graph& graph) {
    if (!log) return;
    log_line(log, "Loading graph from '", path, "'");
    if (!graph) return log_line(log, "Failed to load graph from '", path, "'");

    log_line(log, "  ID: ", graph.name());
    log_line(log, "  States: ", graph.definition().states.size(), " (default '", graph.default_state(), "')");
    log_line(log, "Loaded graph '", graph.name(), "' successfully");
}

}  // namespace kineo::detail
