#include "kineo/formats/load.hpp"

#include <algorithm>
#include <array>

#include "formats/achx/achx.hpp"
#include "formats/bank/bank.hpp"
#include "formats/format.hpp"
#include "formats/paths.hpp"
#include "formats/picture/picture.hpp"
#include "formats/strings.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::Format;
using detail::Input;

/// The first to claim an input reads it. Nothing is parsed until a row asks, so a format with a parser of its own goes
/// above the rows that ask for XML or JSON. Pictures come last because TGA has no signature.
constexpr std::array formats{
    Format{achx::claims_xml, achx::read_xml, ".achx"},
    Format{achx::claims_json, achx::read_json, ".achj"},
    Format{bank::claims, bank::read},
    Format{picture::claims, picture::read},
};

const Format* format_of(Input& input) {
    for (const Format& format : formats) {
        if (format.claims(input)) return &format;
    }
    for (const Format& format : formats) {
        if (!format.own_extension.empty() && input.has_extension(format.own_extension)) return &format;
    }
    return nullptr;
}

Diagnostic unknown_format(Input& input) {
    Diagnostic error{.place = {std::string{input.path()}},
                     .message = input.is_folder() ? "this is a folder, not an animation file"
                                                  : "this is not an animation or a picture that kineo reads"};
    if (input.is_broken_json()) error = input.json().error.value_or(error);
    error.cause = Cause::unknown_format;
    return error;
}

/// A file of some other kind is that whatever its size, so its start is looked at before its size is held against it.
Diagnostic too_long(std::string_view bytes, std::string_view path, const Limits& limits) {
    constexpr std::size_t enough_to_tell = std::size_t{64} << 10;
    Input start{path, bytes.substr(0, enough_to_tell), limits};
    return {.place = {std::string{path}},
            .message = concat("the file is longer than the limit of ", limits.file_bytes, " bytes"),
            .cause = format_of(start) != nullptr ? Cause::over_limit : Cause::unknown_format};
}

Result<Asset> read(Input input, const LoadOptions& options) {
    const Format* format = format_of(input);
    if (format == nullptr) return unknown_format(input);

    detail::Reading reading{input, options};
    reading.builder.name = detail::repair_utf8(detail::stem_of(input.path()));
    reading.builder.place.file = input.path();
    format->read(reading);

    const Result<Asset> built = reading.builder.build(options.limits);
    reading.diagnostics.add(built.diagnostics());
    return {built ? *built : Asset{}, std::move(reading.diagnostics)};
}

}  // namespace

Result<Asset> load(std::string_view path, const LoadOptions& options) {
    if (options.files->kind(path) == Files::Kind::folder) return read({path, std::nullopt, options.limits}, options);
    // One byte more than the limit shows that it is passed.
    const std::size_t most_bytes = std::max(options.limits.file_bytes, options.limits.file_bytes + 1);
    const Result<std::string> bytes = options.files->read(path, most_bytes);
    if (!bytes) return bytes.diagnostics();
    return load_bytes(*bytes, path, options);
}

Result<Asset> load_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    if (bytes.size() > options.limits.file_bytes) return too_long(bytes, path, options.limits);
    return read({path, bytes, options.limits}, options);
}

}  // namespace kineo
