#include <benchmark/benchmark.h>
#include <simdjson.h>

#include <cstdlib>
#include <map>

#include "kineo/image/image_file.hpp"
#include "kineo/load/load.hpp"
#include "rig_export.hpp"
#include "support/memory_files.hpp"

namespace kineo::bench {
namespace {

/// Remembers what other files answer, so that a second load never reaches them. For one thread.
class RememberedFiles final : public Files {
public:
    explicit RememberedFiles(const Files& source) : source_{source} {}

    [[nodiscard]] Kind kind(std::string_view path) const override {
        return recall(kinds_, path, [&] { return source_.kind(path); });
    }
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        return recall(listings_, folder, [&] { return source_.list(folder); });
    }
    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override {
        const Result<std::string>& bytes = recall(contents_, path, [&] { return read_file(path, source_); });
        if (!bytes) return bytes;
        // A fresh copy each time, with the room to spare that `disk()` leaves.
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
    static const T& recall(ByPath<T>& answers, std::string_view path, const Ask& ask) {
        const auto known = answers.find(path);
        return (known != answers.end() ? known : answers.emplace(path, ask()).first)->second;
    }

    const Files& source_;
    mutable ByPath<Kind> kinds_;
    mutable ByPath<std::vector<std::string>> listings_;
    mutable ByPath<Result<std::string>> contents_;
};

test::MemoryFiles generated_files() {
    RigExport rig = generate_rig();
    test::MemoryFiles files;
    files.add("knight/Animation.json", std::move(rig.animation));
    files.add("knight/spritemap1.json", std::move(rig.spritemap));
    files.add("knight/spritemap1.png", *encode_png(Image{{rig.sheet_size, rig.sheet_size}}));
    return files;
}

/// The export that `KINEO_BENCH_RIG` names, else the generated one, loaded once so that all its files are in memory.
struct Subject {
    const char* given = std::getenv("KINEO_BENCH_RIG");  // NOLINT(concurrency-mt-unsafe): nothing here sets one.
    std::string path = given != nullptr ? given : "knight";
    test::MemoryFiles generated = given != nullptr ? test::MemoryFiles{} : generated_files();
    RememberedFiles files{given != nullptr ? disk() : generated};
    LoadOptions options{.files = &files};
    Result<Asset> asset = load(path, options);
    std::vector<simdjson::padded_string> json = files.json_texts();

    /// Null, having failed the benchmark, if the export does not load.
    static const Subject* get(benchmark::State& state) {
        static const Subject subject;
        if (!subject.asset) state.SkipWithError(to_string(subject.asset.diagnostics()).c_str());
        return subject.asset ? &subject : nullptr;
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
    const Subject* subject = Subject::get(state);
    if (subject == nullptr) return;
    while (state.KeepRunning()) benchmark::DoNotOptimize(load(subject->path, subject->options));

    const auto parts = static_cast<double>(stored_parts(*subject->asset));
    state.counters["parts"] = parts;
    state.counters["bytes_per_part"] = static_cast<double>(subject->asset->memory_bytes()) / parts;
    subject->count_bytes(state);
}

/// At its fastest: the text is padded already, and the parser keeps its memory from one run to the next.
void parse_with_simdjson(benchmark::State& state) {
    const Subject* subject = Subject::get(state);
    if (subject == nullptr) return;
    simdjson::dom::parser parser;
    while (state.KeepRunning()) {
        for (const simdjson::padded_string& text : subject->json) {
            if (const simdjson::error_code error = parser.parse(text).error())
                return state.SkipWithError(simdjson::error_message(error));
        }
    }
    subject->count_bytes(state);
}

BENCHMARK(load_with_kineo)->Name("rig_load/kineo")->Unit(benchmark::kMicrosecond);
BENCHMARK(parse_with_simdjson)->Name("rig_load/simdjson")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace kineo::bench
