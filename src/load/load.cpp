#include "kineo/load/load.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "formats/achx/achx.hpp"
#include "formats/animate/animate.hpp"
#include "formats/aseprite/aseprite.hpp"
#include "formats/bank/bank.hpp"
#include "formats/common/format.hpp"
#include "formats/godot/godot.hpp"
#include "formats/picture/picture.hpp"
#include "formats/sheets/sheets.hpp"
#include "io/refusals.hpp"
#include "load/assembly.hpp"
#include "load/document.hpp"
#include "parse/damage.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo {
namespace {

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
    // A document of another kind has its own reader to find what is wrong with it.
    const std::optional<std::string> other_kind = detail::what_else_it_is(input);
    if (const auto damage = other_kind ? std::nullopt : detail::damage_of_unknown(input)) return *damage;
    Diagnostic error{.place = {std::string{input.path()}},
                     .message = input.is_folder() ? "this is a folder, not an animation file"
                                                  : "this is not an animation or a picture that kineo reads"};
    error.message = other_kind.value_or(error.message);
    if (godot::is_resource(input)) error.message = "this Godot file has no SpriteFrames of its own";
    if (input.is_broken_json()) error = input.json().error.value_or(error);
    error.cause = Cause::unknown_format;
    return error;
}

/// A file of some other kind is that whatever its size, so its start is looked at before its size is held against it.
Diagnostic too_long_or_foreign(std::string_view bytes, std::string_view path, const Limits& limits) {
    constexpr std::size_t enough_to_tell = std::size_t{64} << 10;
    Input start{path, bytes.substr(0, enough_to_tell), limits};
    Diagnostic error = detail::too_long(path, limits);
    if (format_of(start) == nullptr) error.cause = Cause::unknown_format;
    return error;
}

bool is_over_limit(const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error && diagnostic.cause == Cause::over_limit;
}

/// Reads the files of one load, and makes one asset of them.
class Loader {
public:
    explicit Loader(const LoadOptions& options) : options_{options}, still_wanted_{options} {
        std::set<std::string> seen;
        std::erase_if(options_.symbols, [&](const std::string& name) { return !seen.insert(name).second; });
        still_wanted_.symbols = options_.symbols;
        if (!options.texture_size) return;
        // The game might open whatever it is asked about.
        still_wanted_.texture_size = [&options](std::string_view path) {
            return options.files->kind(path) == Files::Kind::forbidden ? std::nullopt : options.texture_size(path);
        };
    }

    void read_path(std::string_view path) {
        const Files& files = *options_.files;
        if (files.kind(path) == Files::Kind::folder) {
            const std::optional<std::string> file = animate::main_file(path, files);
            return file ? read_path(*file) : read({path, std::nullopt, options_.limits});
        }
        const Result<std::string> bytes = detail::read_to_limit(path, files, options_.limits);
        diagnostics_.add(bytes.diagnostics());
        if (bytes) read_bytes(*bytes, path);
    }

    /// `Input` has a use for a whole string, where there is one.
    template <class Bytes>
    void read_bytes(const Bytes& bytes, std::string_view path) {
        if (bytes.size() > options_.limits.file_bytes) return refuse(too_long_or_foreign(bytes, path, options_.limits));
        read({path, bytes, options_.limits});
    }

    void read_input(Input& input) {
        const Format* format = format_of(input);
        if (format == nullptr) return refuse(unknown_format(input));

        detail::Reading reading{.input = input, .options = still_wanted_, .spent = spent_};
        reading.builder.name = detail::repair_utf8(detail::stem_of(input.path()));
        reading.builder.place.file = input.path();
        format->read(reading);
        if (reading.diagnostics.has_errors()) {
            if (const auto error = detail::version_control_error(input)) return refuse(*error);
        }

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
        // After other errors, building may find more to report. After this one it would only be slow.
        if (std::ranges::any_of(diagnostics_, is_over_limit)) return std::move(diagnostics_);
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

template <class ReadFirst>
Result<Asset> load_with(std::string_view path, const LoadOptions& options, const ReadFirst& read_first) {
    return detail::within_memory(path, [&] {
        Loader loader{options};
        read_first(loader);
        return std::move(loader).finish();
    });
}

}  // namespace

Result<Asset> detail::read_asset(Input& input, const LoadOptions& options) {
    return load_with(input.path(), options, [&](Loader& loader) { loader.read_input(input); });
}

Result<Asset> load(std::string_view path, const LoadOptions& options) {
    return load_with(path, options, [&](Loader& loader) { loader.read_path(path); });
}

Result<Asset> load_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    return load_with(path, options, [&](Loader& loader) { loader.read_bytes(bytes, path); });
}

}  // namespace kineo
