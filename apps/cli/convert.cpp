#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands.hpp"
#include "console.hpp"
#include "interruption.hpp"

namespace kineo::cli {

namespace {

/// Whether `path` is one of the new sheets, and another process has since written a file there.
bool was_name_taken(const Conversion& conversion, const std::string& path) {
    const auto sheet = std::ranges::find(conversion.files, path, &Conversion::File::path);
    if (conversion.files.end() - sheet <= 1) return false;
    const Result<std::string> bytes = read_file(path);
    return bytes && bytes->find(sheet->mark) == std::string::npos;
}

/// Converts again if a conversion that ran at the same time took the name of one of its sheets.
Conversion convert_and_save(const std::string& input, const std::string& output, const ConvertOptions& options) {
    constexpr int max_tries = 20;
    for (int tries = 1;; ++tries) {
        Result<Conversion> conversion = kineo::convert(input, output, options);
        if (!conversion) return require(std::move(conversion));

        const DeferredInterruption interruption;
        const Result<void> saved = conversion->save();
        if (!saved && tries < max_tries && was_name_taken(*conversion, saved.diagnostics()[0].place.file)) continue;
        print(conversion.diagnostics());
        require(saved);
        return *std::move(conversion);
    }
}

}  // namespace

void convert(const Source& source, const ConvertArguments& arguments) {
    ConvertOptions options = arguments.options;
    options.load = source.options;
    options.load.replace_clips = arguments.replace_clips;
    options.format = arguments.target ? parse_output_format(*arguments.target) : output_format(arguments.output);
    if (!options.format) {
        const std::string problem =
            arguments.target ? fmt::format("there is no format \"{}\"", printable(*arguments.target))
                             : fmt::format("the name {} does not tell the format", printable(arguments.output));
        fail_usage(fmt::format("{}; --to takes {}", problem, fmt::join(output_format_names(), ", ")));
    }

    const Conversion conversion = convert_and_save(source.path, arguments.output, options);
    for (const Conversion::File& file : conversion.files) fmt::print("{}\n", printable(file.path));
    for (const std::string& sheet : conversion.stale_sheets) {
        if (disk().kind(sheet) == Files::Kind::missing)
            print_message(sheet, "note", "removed, since the output no longer uses it");
    }
    if (conversion.origin != Vec2{}) {
        fmt::print("The origin is at {}, {} in each frame.\n", conversion.origin.x, conversion.origin.y);
    }
}

}  // namespace kineo::cli
