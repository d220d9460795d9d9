#include "kineo/load/load.hpp"

#include <algorithm>
#include <set>

#include "io/file_errors.hpp"
#include "load/format_table.hpp"
#include "load/loaders.hpp"
#include "parse/input.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo {
namespace {

using detail::Format;
using detail::FormatKind;
using detail::Input;

bool holds_assets(const Format* format) { return format != nullptr && format->read_asset != nullptr; }

std::string_view describe(FormatKind kind) {
    switch (kind) {
        case FormatKind::graph: return "a state graph, which picks the clips of an asset";
        case FormatKind::tween_table: return "a list of keyframe animations";
        case FormatKind::tween: return "a keyframe animation, which moves an asset";
        default: return "a scene script, which puts assets on a stage";
    }
}

/// Why the input is not an asset. `format` is null, or is for another kind of file.
Diagnostic not_an_asset(Input& input, const Format* format) {
    Diagnostic error{.place = {std::string{input.path()}},
                     .message = input.is_folder() ? "this is a folder, not an animation file"
                                                  : "this is not an animation or a picture that kineo reads"};
    if (format != nullptr) {
        error.message = detail::concat("this is ", describe(format->kind), "; it has no clips of its own");
    } else if (const std::optional<Diagnostic> damage = detail::diagnose_damage(input)) {
        return *damage;
    }
    for (const Format* related : detail::all_formats()) {
        if (related->explain_rejection == nullptr) continue;
        if (const std::string_view reason = related->explain_rejection(input); !reason.empty()) error.message = reason;
    }
    if (input.is_broken_json()) error = input.json().error.value_or(error);
    error.cause = Cause::unknown_format;
    return error;
}

/// The error for a file over the size limit. If its start is in no known format, the cause is `unknown_format`, so that
/// callers who skip such files skip this one too.
Diagnostic too_long_or_unknown(std::string_view bytes, std::string_view path, const Limits& limits) {
    constexpr std::size_t header_bytes = std::size_t{64} << 10;
    Input start{path, bytes.substr(0, header_bytes), limits};
    Diagnostic error = detail::file_too_long(path, limits);
    if (!holds_assets(detail::detect_format(start))) error.cause = Cause::unknown_format;
    return error;
}

bool is_over_limit(const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error && diagnostic.cause == Cause::over_limit;
}

/// Reads the files of one load, and makes one asset of them.
class Loader {
public:
    explicit Loader(const LoadOptions& options) : options_{options}, reader_options_{options} {
        std::set<std::string> seen;
        std::erase_if(options_.symbols, [&](const std::string& name) { return !seen.insert(name).second; });
        reader_options_.symbols = options_.symbols;
        if (!options.texture_size) return;
        // Never pass a forbidden path to the game's callback, which might open it.
        reader_options_.texture_size = [&options](std::string_view path) {
            return options.files->kind(path) == Files::Kind::forbidden ? std::nullopt : options.texture_size(path);
        };
    }

    void read_path(std::string_view path) {
        const Files& files = *options_.files;
        if (files.kind(path) == Files::Kind::folder) {
            const std::string file = detail::main_file(path, files);
            return file != path ? read_path(file) : read({path, std::nullopt, options_.limits});
        }
        const Result<std::string> bytes = detail::read_to_limit(path, files, options_.limits);
        diagnostics_.add(bytes.diagnostics());
        if (bytes) read_bytes(*bytes, path);
    }

    /// A template, since `Input` can use the spare capacity of a `std::string`.
    template <class Bytes>
    void read_bytes(const Bytes& bytes, std::string_view path) {
        if (bytes.size() > options_.limits.file_bytes)
            return add_error(too_long_or_unknown(bytes, path, options_.limits));
        read({path, bytes, options_.limits});
    }

    void read_input(Input& input, const Format* format) {
        if (!holds_assets(format)) return add_error(not_an_asset(input, format));

        detail::ReadContext context{.input = input, .options = reader_options_, .usage = usage_};
        context.builder.name = detail::repair_utf8(detail::stem_of(input.path()));
        context.builder.place.file = input.path();
        format->read_asset(context);
        if (context.diagnostics.has_errors()) {
            if (const auto error = detail::version_control_error(input)) return add_error(*error);
        }

        usage_ = context.usage;
        diagnostics_.add(context.diagnostics);
        for (const ClipDraft& clip : context.symbol_clips) std::erase(reader_options_.symbols, clip.name);
        files_.push_back({std::move(context.builder), std::move(context.symbol_clips), format->kind == FormatKind::rig,
                          context.used_options});
    }

    /// Call it after reading the first file.
    Result<Asset> finish() && {
        if (files_.empty()) return std::move(diagnostics_);
        for (const std::string& path : options_.append) read_path(path);
        // After other errors, building may find more to report. Over a limit, it would only be slow.
        if (std::ranges::any_of(diagnostics_, is_over_limit)) return std::move(diagnostics_);
        const Result<Asset> built =
            detail::merge_files(std::move(files_), options_, diagnostics_).build(options_.limits);
        diagnostics_.add(built.diagnostics());
        return {built ? *built : Asset{}, std::move(diagnostics_)};
    }

private:
    void read(Input input) { read_input(input, detail::detect_format(input)); }

    /// Only the first file may give `Cause::unknown_format`, because callers skip a load that gives it.
    void add_error(Diagnostic error) {
        if (!files_.empty() && error.cause == Cause::unknown_format) error.cause = Cause::bad_data;
        diagnostics_.add(std::move(error));
    }

    LoadOptions options_;         ///< With each symbol once.
    LoadOptions reader_options_;  ///< Without the symbols that have been found.
    detail::LimitUsage usage_;
    std::vector<detail::LoadedFile> files_;
    Diagnostics diagnostics_;
};

template <class ReadFirst>
Result<Asset> load_with(std::string_view path, const LoadOptions& options, const ReadFirst& read_first) {
    return detail::catch_out_of_memory(path, [&] {
        Loader loader{options};
        read_first(loader);
        return std::move(loader).finish();
    });
}

}  // namespace

Result<Asset> detail::load_asset(Input& input, const Format* format, const LoadOptions& options) {
    return load_with(input.path(), options, [&](Loader& loader) { loader.read_input(input, format); });
}

Result<Asset> load(std::string_view path, const LoadOptions& options) {
    return load_with(path, options, [&](Loader& loader) { loader.read_path(path); });
}

Result<Asset> load_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    return load_with(path, options, [&](Loader& loader) { loader.read_bytes(bytes, path); });
}

}  // namespace kineo
