#include <fmt/format.h>

#include <optional>

#include "commands.hpp"
#include "console.hpp"
#include "interruption.hpp"
#include "parallel.hpp"

namespace kineo::cli {
namespace {

std::string in_bytes(std::size_t count) {
    if (count < 1000) return fmt::format("{} B", count);
    const double thousands = static_cast<double>(count) / 1000;
    return thousands < 1000 ? fmt::format("{:.1f} kB", thousands) : fmt::format("{:.1f} MB", thousands / 1000);
}

Result<PackedFiles> pack_with_progress(const PackArguments& arguments) {
    std::optional<ProgressBar> bar;
    PackFilesOptions options = arguments.options;
    options.parallel_for = parallel_for;
    options.progress = [&bar](std::size_t done, std::size_t total) {
        if (done == 1) bar.emplace(total);
        if (bar) bar->step();
    };
    return pack_files(arguments.inputs, arguments.output, options);
}

void print_summary(const PackedFiles& packed, bool is_embedded) {
    for (const auto& [path, size, fill, bytes, group] : packed.sheets) {
        fmt::print("{}{}: {}x{}, {:.0f}% full, {}{}\n", printable(path), is_embedded ? " (embedded)" : "", size.width,
                   size.height, 100 * fill, in_bytes(bytes), group.empty() ? "" : ", for " + printable(group));
    }
    const Conversion::File& file = packed.output.files.back();
    fmt::print("{}: {}, {}, {}, {}, {}\n", printable(file.path), counted(packed.assets, "asset"),
               counted(packed.graphs, "graph"), counted(packed.tweens, "tween"), counted(packed.sheets.size(), "sheet"),
               in_bytes(file.bytes.size()));
}

}  // namespace

void pack(const PackArguments& arguments) {
    if (!arguments.output.ends_with(".kineo"))
        fail_usage(fmt::format("-o {}: the name of a pack must end in .kineo", printable(arguments.output)));
    const PackedFiles packed = require(pack_with_progress(arguments));
    {
        const DeferredInterruption interruption;
        require(packed.save());
    }
    print_summary(packed, arguments.options.embed);
    for (const std::string& sheet : packed.output.stale_sheets) {
        if (disk().kind(sheet) == Files::Kind::missing)
            print_message(sheet, "note", "removed, since the pack no longer uses it");
    }
}

}  // namespace kineo::cli
