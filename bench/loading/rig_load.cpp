#include <benchmark/benchmark.h>
#include <simdjson.h>

#include <cstdlib>
#include <map>

#include "kineo/image/image_file.hpp"
#include "kineo/io/memory_files.hpp"
#include "kineo/load/load.hpp"
#include "kineo/pack/pack.hpp"
#include "rig_export.hpp"

namespace kineo::bench {
namespace {

/// Caches the results of another `Files`, so that a second load does not touch it. Not thread-safe.
class CachedFiles final : public Files {
public:
    explicit CachedFiles(const Files& source) : source_{source} {}

    [[nodiscard]] Kind kind(std::string_view path) const override {
        return cached(kinds_, path, [&] { return source_.kind(path); });
    }
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        return cached(listings_, folder, [&] { return source_.list(folder); });
    }
    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override {
        const Result<std::string>& bytes = cached(contents_, path, [&] { return read_file(path, source_); });
        if (!bytes) return bytes;
        // Returns a new copy each time, with the same spare capacity that `disk()` leaves.
        const std::string_view wanted = std::string_view{*bytes}.substr(0, max_bytes);
        std::string copy;
        copy.reserve(wanted.size() + simdjson::SIMDJSON_PADDING);
        copy = wanted;
        return copy;
    }

    /// Every JSON file that has been read, ready for simdjson.
    [[nodiscard]] std::vector<simdjson::padded_string> json_texts() const {
        std::vector<simdjson::padded_string> texts;
        for (const auto& [path, bytes] : contents_) {
            if (!bytes || !path.ends_with(".json")) continue;
            texts.emplace_back(std::string_view{*bytes}.substr(bytes->starts_with("\xEF\xBB\xBF") ? 3 : 0));
        }
        return texts;
    }

private:
    template <class T>
    using ByPath = std::map<std::string, T, std::less<>>;

    template <class T, class Ask>
    static const T& cached(ByPath<T>& cache, std::string_view path, const Ask& ask) {
        const auto known = cache.find(path);
        return (known != cache.end() ? known : cache.emplace(path, ask()).first)->second;
    }

    const Files& source_;
    mutable ByPath<Kind> kinds_;
    mutable ByPath<std::vector<std::string>> listings_;
    mutable ByPath<Result<std::string>> contents_;
};

MemoryFiles generated_files() {
    RigExport rig = generate_rig();
    MemoryFiles files;
    files.add("knight/Animation.json", std::move(rig.animation));
    files.add("knight/spritemap1.json", std::move(rig.spritemap));
    files.add("knight/spritemap1.png", *encode_png(Image{{rig.sheet_size, rig.sheet_size}}));
    return files;
}

/// The export that `KINEO_BENCH_RIG` names, else the generated one, loaded once so that all its files are in memory.
struct LoadedRig {
    const char* given = std::getenv("KINEO_BENCH_RIG");  // NOLINT(concurrency-mt-unsafe): nothing here sets one.
    std::string path = given != nullptr ? given : "knight";
    MemoryFiles generated = given != nullptr ? MemoryFiles{} : generated_files();
    CachedFiles files{given != nullptr ? disk() : generated};
    LoadOptions options{.files = &files};
    Result<Asset> asset = load(path, options);
    std::vector<simdjson::padded_string> json = files.json_texts();

    /// If the export does not load, fails the benchmark and returns null.
    static const LoadedRig* get(benchmark::State& state) {
        static const LoadedRig rig;
        if (!rig.asset) state.SkipWithError(to_string(rig.asset.diagnostics()).c_str());
        return rig.asset ? &rig : nullptr;
    }

    void count_bytes(benchmark::State& state) const {
        std::size_t bytes = 0;
        for (const simdjson::padded_string& text : json) bytes += text.size();
        state.counters["json_bytes"] = static_cast<double>(bytes);
    }
};

/// Equal frames share their parts, which count once.
std::size_t stored_parts(const Asset& asset) {
    std::uint32_t end = 0;
    for (const Clip& clip : asset.clips()) {
        for (const Frame& frame : asset.frames(clip)) end = std::max(end, frame.parts.end());
    }
    return end;
}

void load_with_kineo(benchmark::State& state) {
    const LoadedRig* rig = LoadedRig::get(state);
    if (rig == nullptr) return;
    while (state.KeepRunning()) benchmark::DoNotOptimize(load(rig->path, rig->options));

    const auto parts = static_cast<double>(stored_parts(*rig->asset));
    state.counters["parts"] = parts;
    state.counters["bytes_per_part"] = static_cast<double>(rig->asset->memory_bytes()) / parts;
    rig->count_bytes(state);
}

/// simdjson's best case: the text is already padded, and the parser reuses its memory.
void parse_with_simdjson(benchmark::State& state) {
    const LoadedRig* rig = LoadedRig::get(state);
    if (rig == nullptr) return;
    simdjson::dom::parser parser;
    while (state.KeepRunning()) {
        for (const simdjson::padded_string& text : rig->json) {
            if (const simdjson::error_code error = parser.parse(text).error())
                return state.SkipWithError(simdjson::error_message(error));
        }
    }
    rig->count_bytes(state);
}

/// Opens and checks the same rig from a pack's bytes. Neither side decodes a picture.
void open_from_pack(benchmark::State& state) {
    const LoadedRig* rig = LoadedRig::get(state);
    if (rig == nullptr) return;
    const Result<std::string> bytes = write_pack({.assets = {{"rig", {*rig->asset}}}}, rig->path + ".kineo");
    if (!bytes) return state.SkipWithError(to_string(bytes.diagnostics()).c_str());
    while (state.KeepRunning()) {
        const Result<Pack> pack = open_pack_bytes(std::as_bytes(std::span{*bytes}), "rig.kineo");
        if (!pack) return state.SkipWithError(to_string(pack.diagnostics()).c_str());
    }
    state.counters["pack_bytes"] = static_cast<double>(bytes->size());
}

BENCHMARK(open_from_pack)->Name("packed_load/kineo")->Unit(benchmark::kMicrosecond);
BENCHMARK(load_with_kineo)->Name("packed_load/source")->Unit(benchmark::kMicrosecond);
BENCHMARK(load_with_kineo)->Name("rig_load/kineo")->Unit(benchmark::kMicrosecond);
BENCHMARK(parse_with_simdjson)->Name("rig_load/simdjson")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace kineo::bench
