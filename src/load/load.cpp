#include "kineo/load/load.hpp"

#include <algorithm>
#include <set>

#include "formats/sidecar/sidecar.hpp"
#include "io/file_errors.hpp"
#include "load/format_table.hpp"
#include "load/loaders.hpp"
#include "load/sidecar_lookup.hpp"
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
                     .message = input.is_folder() ? "this is a folder, with no export or numbered pictures in it"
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

std::string repaired_stem(std::string_view path) { return detail::repair_utf8(detail::stem_of(path)); }

/// The size of some files that have been read.
struct ReadTotals {
    std::size_t bytes = 0;
    std::size_t frames = 0;
    std::size_t parts = 0;

    void add(const Input& input, const AssetBuilder& read) {
        bytes += input.bytes().size();
        parts += read.regions.size();
        for (const ClipDraft& clip : read.clips) {
            frames += clip.frames.size();
            for (const FrameDraft& frame : clip.frames) parts += frame.parts.size();
        }
    }

    /// As `NAME=N`; empty if there is none.
    [[nodiscard]] std::string passed_limit(const Limits& limits) const {
        if (bytes > limits.file_bytes) return detail::concat("file_bytes=", limits.file_bytes);
        if (frames > limits.frames) return detail::concat("frames=", limits.frames);
        return parts > limits.parts ? detail::concat("parts=", limits.parts) : "";
    }
};

/// Reads the files of one load, and makes one asset of them.
class Loader {
public:
    explicit Loader(LoadOptions options) { set_options(std::move(options)); }
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;

    void read_path(std::string_view path) {
        const Files& files = *options_.files;
        if (files.kind(path) == Files::Kind::folder) {
            const std::string file = detail::main_file(path, files);
            if (file != path) return read_path(file);
            Input folder{path, std::nullopt, options_.limits};
            return read_input(folder, detail::detect_folder_format(path, options_));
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
        const bool may_take_sidecar = files_.empty() && !sidecar_;
        if (may_take_sidecar && detail::is_sidecar(input.path())) return read_art_of_sidecar(input);
        if (!holds_assets(format)) return add_error(not_an_asset(input, format));
        const bool wants_sidecar = may_take_sidecar && options_.sidecar && format->kind != FormatKind::pack;
        if (wants_sidecar && !take_sidecar_of(input.path())) return;

        detail::ReadContext context{.input = input, .options = reader_options_, .usage = usage_};
        context.builder.name = files_.empty() && !name_.empty() ? name_ : repaired_stem(input.path());
        context.builder.place.file = input.path();
        format->read_asset(context);
        if (context.diagnostics.has_errors()) {
            if (const auto error = detail::version_control_error(input)) return add_error(*error);
        }

        usage_ = context.usage;
        if (sidecar_) totals_.add(input, context.builder);
        diagnostics_.add(context.diagnostics);
        for (const ClipDraft& clip : context.symbol_clips) std::erase(reader_options_.symbols, clip.name);
        files_.push_back({std::move(context.builder), std::move(context.symbol_clips), format->kind == FormatKind::rig,
                          context.used_options});
    }

    void take_built(const Asset& asset, std::string_view path) {
        files_.push_back({.builder = AssetBuilder::from(asset), .used_options = {.entry = true}});
        files_.back().builder.place.file = path;
    }

    /// Call it after reading the first file.
    Result<Document> finish() && {
        if (files_.empty()) return std::move(diagnostics_);
        for (const std::string& path : options_.append) {
            read_path(path);
            if (sidecar_ && !is_within_limits(*sidecar_)) break;
        }
        // After other errors, building may find more to report. Over a limit, it would only be slow.
        if (std::ranges::any_of(diagnostics_, is_over_limit)) return std::move(diagnostics_);
        AssetBuilder art = detail::merge_files(std::move(files_), options_, diagnostics_);
        if (!diagnostics_.has_errors()) add_game_data(art);
        const Result<Asset> built = art.build(options_.limits);
        diagnostics_.add(built.diagnostics());
        if (!built) return std::move(diagnostics_);
        Document document{.format = std::string{built->format()}, .content = *built};
        if (sidecar_) {
            document.sidecar = sidecar_->path;
            document.graph = graph_of(*sidecar_);
        }
        return {std::move(document), std::move(diagnostics_)};
    }

private:
    void set_options(LoadOptions options) {
        std::set<std::string> seen;
        std::erase_if(options.symbols, [&](const std::string& name) { return !seen.insert(name).second; });
        reader_options_ = options_ = std::move(options);
        if (!options_.texture_size) return;
        // Never pass a forbidden path to the game's callback, which might open it.
        reader_options_.texture_size = [this](std::string_view path) {
            return options_.files->kind(path) == Files::Kind::forbidden ? std::nullopt : options_.texture_size(path);
        };
    }

    template <class T>
    bool collect(const Result<T>& result) {
        diagnostics_.add(result.diagnostics());
        return static_cast<bool>(result);
    }

    bool take_sidecar(Sidecar sidecar) {
        Result<LoadOptions> options = sidecar.load_options(options_);
        if (!collect(options)) return false;
        set_options(*std::move(options));
        if (options_.origin) sidecar.origin.reset();
        sidecar_ = std::move(sidecar);
        return true;
    }

    bool take_sidecar_of(std::string_view art) {
        Result<std::optional<Sidecar>> found = detail::sidecar_of(art, options_);
        if (!collect(found)) return false;
        std::optional<Sidecar>& sidecar = *found;
        return !sidecar || take_sidecar(*std::move(sidecar));
    }

    void read_art_of_sidecar(Input& input) {
        Result<Sidecar> sidecar = load_sidecar_bytes(input.bytes(), input.path(), options_.limits);
        if (!collect(sidecar)) return;
        const Result<std::string> art = detail::art_of(*sidecar, options_);
        if (!collect(art) || !take_sidecar(*std::move(sidecar))) return;
        if (sidecar_path(*art) != detail::normal_path(input.path()))
            name_ = repaired_stem(detail::stem_of(input.path()));
        read_path(*art);
    }

    /// A short sidecar could append a large file any number of times.
    bool is_within_limits(const Sidecar& sidecar) {
        const std::string passed = totals_.passed_limit(options_.limits);
        if (!passed.empty())
            diagnostics_.error({sidecar.path}, "its files together pass the limit " + passed, Cause::over_limit);
        return passed.empty() && !diagnostics_.has_errors();
    }

    void add_game_data(AssetBuilder& art) {
        if (!name_.empty()) art.name = name_;
        if (sidecar_ && !collect(sidecar_->apply(art, options_.limits))) return;
        if (options_.origin) detail::sidecar::move_origin(art, *options_.origin);
        if (options_.edit) options_.edit(art);
    }

    /// The art is of use without its graph, so a missing one is a warning.
    std::string graph_of(const Sidecar& sidecar) {
        if (sidecar.graph.empty()) return {};
        const Result<std::string> path = detail::sidecar::resolve(sidecar, "graph", sidecar.graph, options_);
        diagnostics_.add(detail::as_warnings(path.diagnostics()));
        return path ? *path : std::string{};
    }

    void read(Input input) { read_input(input, detail::detect_format(input)); }

    /// Only the first file may give `Cause::unknown_format`, because callers skip a load that gives it.
    void add_error(Diagnostic error) {
        if ((!files_.empty() || sidecar_) && error.cause == Cause::unknown_format) error.cause = Cause::bad_data;
        diagnostics_.add(std::move(error));
    }

    LoadOptions options_;         ///< With each symbol once.
    LoadOptions reader_options_;  ///< Without the symbols that have been found.
    std::optional<Sidecar> sidecar_;
    std::string name_;  ///< If not empty, the asset is named for a sidecar that is not the art's own.
    ReadTotals totals_;
    detail::LimitUsage usage_;
    std::vector<detail::LoadedFile> files_;
    Diagnostics diagnostics_;
};

template <class ReadFirst>
Result<Document> load_with(std::string_view path, const LoadOptions& options, const ReadFirst& read_first) {
    return detail::catch_out_of_memory(path, [&] {
        Loader loader{options};
        read_first(loader);
        return std::move(loader).finish();
    });
}

}  // namespace

Result<Document> detail::load_asset(Input& input, const Format* format, const LoadOptions& options) {
    return load_with(input.path(), options, [&](Loader& loader) { loader.read_input(input, format); });
}

Result<Document> detail::load_asset(std::string_view path, const LoadOptions& options) {
    return load_with(path, options, [&](Loader& loader) { loader.read_path(path); });
}

Result<Document> detail::load_built(const Asset& asset, std::string_view path, const LoadOptions& options) {
    if (!options.edit && !options.origin && options.append.empty() && options.clip_offsets.empty())
        return Document{std::string{asset.format()}, asset};
    return load_with(path, options, [&](Loader& loader) { loader.take_built(asset, path); });
}

Result<Asset> load(std::string_view path, const LoadOptions& options) {
    return detail::asset_of(detail::load_asset(path, options));
}

Result<Asset> load_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    LoadOptions alone = options;
    alone.sidecar = false;
    return detail::asset_of(load_with(path, alone, [&](Loader& loader) { loader.read_bytes(bytes, path); }));
}

}  // namespace kineo
