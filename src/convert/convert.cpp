#include "kineo/convert/convert.hpp"

#include <map>

#include "convert/converter.hpp"
#include "io/file_errors.hpp"
#include "load/format_table.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo {
namespace {

std::map<OutputFormat, const detail::Writer*> all_writers() {
    std::map<OutputFormat, const detail::Writer*> writers;
    for (const detail::Format* format : detail::all_formats()) {
        for (const detail::Writer& writer : format->writers) writers.emplace(writer.id, &writer);
    }
    return writers;
}

template <class Convert>
Result<Conversion> run_converter(std::string_view output, const ConvertOptions& options, const Convert& convert) {
    const auto writers = all_writers();
    const std::optional<OutputFormat> id = options.format ? options.format : output_format(output);
    const auto writer = id ? writers.find(*id) : writers.end();
    if (writer == writers.end()) {
        std::string names;
        for (const std::string_view name : output_format_names()) names.append(names.empty() ? "" : ", ").append(name);
        return detail::file_error(output, "the name does not tell the format; choose one with --to: " + names,
                                  Cause::unknown_format);
    }
    return detail::catch_out_of_memory(output, [&] {
        detail::Converter converter{output, *writer->second, options};
        convert(converter);
        return std::move(converter).finish();
    });
}

}  // namespace

std::vector<std::string_view> output_format_names() {
    std::vector<std::string_view> names;
    for (const auto& [id, writer] : all_writers()) names.push_back(writer->name);
    return names;
}

std::optional<OutputFormat> parse_output_format(std::string_view name) {
    for (const auto& [id, writer] : all_writers()) {
        if (writer->name == name) return id;
    }
    return std::nullopt;
}

std::optional<OutputFormat> output_format(std::string_view path) {
    const std::string_view extension = detail::extension_of(path);
    for (const auto& [id, writer] : all_writers()) {
        if (!extension.empty() && detail::equals_ignore_case(writer->extension, extension)) return id;
    }
    return std::nullopt;
}

Result<Conversion> convert(std::string_view input, std::string_view output, const ConvertOptions& options) {
    return run_converter(output, options, [&](detail::Converter& converter) { converter.convert_file(input); });
}

Result<Conversion> convert(const Asset& asset, std::string_view output, const ConvertOptions& options) {
    return run_converter(output, options, [&](detail::Converter& converter) { converter.convert_asset(asset); });
}

}  // namespace kineo
