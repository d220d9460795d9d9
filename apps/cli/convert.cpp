#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands.hpp"
#include "console.hpp"
#include "interruption.hpp"

namespace kineo::cli {

void convert(const Source& source, const ConvertArguments& arguments) {
    ConvertOptions options = arguments.options;
    options.load = source.options;
    options.format = arguments.target ? parse_output_format(*arguments.target) : output_format(arguments.output);
    if (!options.format) {
        const std::string problem =
            arguments.target ? fmt::format("there is no format \"{}\"", printable(*arguments.target))
                             : fmt::format("the name {} does not tell the format", printable(arguments.output));
        fail_usage(fmt::format("{}; --to takes {}", problem, fmt::join(output_format_names(), ", ")));
    }

    const Conversion conversion = require(kineo::convert(source.path, arguments.output, options));
    {
        const DeferredInterruption interruption;
        require(conversion.save());
    }
    for (const Conversion::File& file : conversion.files) fmt::print("{}\n", printable(file.path));
    if (conversion.origin != Vec2{}) {
        fmt::print("The origin is at {}, {} in each frame.\n", conversion.origin.x, conversion.origin.y);
    }
}

}  // namespace kineo::cli
