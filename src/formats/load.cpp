#include "kineo/formats/load.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "formats/achx/achx.hpp"
#include "formats/animate/animate.hpp"
#include "formats/aseprite/aseprite.hpp"
#include "formats/assembly.hpp"
#include "formats/bank/bank.hpp"
#include "formats/document.hpp"
#include "formats/format.hpp"
#include "formats/godot/godot.hpp"
#include "formats/paths.hpp"
#include "formats/picture/picture.hpp"
#include "formats/sheets/sheets.hpp"
#include "formats/strings.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::Format;
using detail::Input;

/// The first to claim an input reads it. Nothing is parsed until a row asks, so a format with a parser of its own goes
/// above the rows that ask for XML or JSON. Pictures come last because TGA has no signature.
constexpr std::array formats{
    Format{aseprite::claims, aseprite::read, ".aseprite"},
    Format{godot::claims, godot::read},
    Format{.claims = animate::claims, .read = animate::read, .is_rig = true},
    Format{achx::claims_xml, achx::read_xml, ".achx"},
    Format{achx::claims_json, achx::read_json, ".achj"},
    Format{bank::claims, bank::read},
    Format{sheets::claims_sparrow, sheets::read_sparrow},
    Format{sheets::claims_json, sheets::read_json},
    Format{.claims = animate::claims_by_name, .read = animate::read, .is_rig = true},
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
    error.message = detail::what_else_it_is(input).value_or(error.message);
    if (godot::is_resource(input)) error.message = "this Godot file has no SpriteFrames of its own";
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

/// Reads the files of one load, and makes one asset of them.
class Loader {
public:
    explicit Loader(const LoadOptions& options) : options_{options}, still_wanted_{options} {
        std::set<std::string> seen;
        std::erase_if(options_.symbols, [&](const std::string& name) { return !seen.insert(name).second; });
        still_wanted_.symbols = options_.symbols;
    }

    void read_path(std::string_view path) {
        const Files& files = *options_.files;
        if (files.kind(path) == Files::Kind::folder) {
            const std::optional<std::string> file = animate::main_file(path, files);
            return file ? read_path(*file) : read({path, std::nullopt, options_.limits});
        }
        // One byte more than the limit shows that it is passed.
        const std::size_t most_bytes = std::max(options_.limits.file_bytes, options_.limits.file_bytes + 1);
        const Result<std::string> bytes = files.read(path, most_bytes);
        diagnostics_.add(bytes.diagnostics());
        if (bytes) read_bytes(*bytes, path);
    }

    void read_bytes(std::string_view bytes, std::string_view path) {
        if (bytes.size() > options_.limits.file_bytes) return refuse(too_long(bytes, path, options_.limits));
        read({path, bytes, options_.limits});
    }

    void read_input(Input& input) {
        const Format* format = format_of(input);
        if (format == nullptr) return refuse(unknown_format(input));

        detail::Reading reading{.input = input, .options = still_wanted_, .spent = spent_};
        reading.builder.name = detail::repair_utf8(detail::stem_of(input.path()));
        reading.builder.place.file = input.path();
        format->read(reading);

        spent_ = reading.spent;
        diagnostics_.add(reading.diagnostics);
        for (const ClipDraft& clip : reading.symbol_clips) std::erase(still_wanted_.symbols, clip.name);
        sources_.push_back(
            {std::move(reading.builder), std::move(reading.symbol_clips), format->is_rig, reading.heeded});
    }

    /// Call it after reading the first file.
    Result<Asset> finish() && {
        if (sources_.empty()) return std::move(diagnostics_);
        for (const std::string& path : options_.append) read_path(path);
        const Result<Asset> built =
            detail::assemble(std::move(sources_), options_, diagnostics_).build(options_.limits);
        diagnostics_.add(built.diagnostics());
        return {built ? *built : Asset{}, std::move(diagnostics_)};
    }

private:
    void read(Input input) { read_input(input); }

    /// `Cause::unknown_format` speaks of the first file only: callers skip a file that gives it.
    void refuse(Diagnostic error) {
        if (!sources_.empty() && error.cause == Cause::unknown_format) error.cause = Cause::bad_data;
        diagnostics_.add(std::move(error));
    }

    LoadOptions options_;       ///< With each symbol once.
    LoadOptions still_wanted_;  ///< Without the symbols that have been found.
    detail::Spent spent_;
    std::vector<detail::Source> sources_;
    Diagnostics diagnostics_;
};

}  // namespace

Result<Asset> detail::read_asset(Input& input, const LoadOptions& options) {
    Loader loader{options};
    loader.read_input(input);
    return std::move(loader).finish();
}

Result<Asset> load(std::string_view path, const LoadOptions& options) {
    Loader loader{options};
    loader.read_path(path);
    return std::move(loader).finish();
}

Result<Asset> load_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    Loader loader{options};
    loader.read_bytes(bytes, path);
    return std::move(loader).finish();
}

}  // namespace kineo
