#include <benchmark/benchmark.h>
#include <simdjson.h>

#include <cstdlib>

#include "kineo/image/image_file.hpp"
#include "kineo/io/memory_files.hpp"
#include "kineo/load/load.hpp"
#include "skeleton_export.hpp"

namespace kineo::bench {
namespace {

/// The skeleton that `KINEO_BENCH_SKELETON` names, whose atlas is then read from the disk; else the generated one.
struct SkeletonInput {
    SkeletonInput() {
        if (const char* given = std::getenv("KINEO_BENCH_SKELETON")) {  // NOLINT(concurrency-mt-unsafe): none is set.
            path = given;
            if (const Result<std::string> read = read_file(path)) bytes = *read;
            return;
        }
        SkeletonExport made = generate_skeleton_export();
        bytes = std::move(made.json);
        files.add("knight.atlas", std::move(made.atlas));
        files.add("knight.png", *encode_png(Image{{made.page_size, made.page_size}}));
        options.files = &files;
    }

    std::string path = "knight.json";
    std::string bytes;
    MemoryFiles files;
    LoadOptions options;
};

void load_skeleton_with_kineo(benchmark::State& state) {
    const SkeletonInput input;
    while (state.KeepRunning()) {
        const Result<Asset> asset = load_bytes(input.bytes, input.path, input.options);
        if (!asset) return state.SkipWithError(to_string(asset.diagnostics()).c_str());
    }
    state.counters["bytes"] = static_cast<double>(input.bytes.size());
}

/// simdjson's best case: the text is already padded, and the parser reuses its memory.
void parse_skeleton_with_simdjson(benchmark::State& state) {
    const simdjson::padded_string text{SkeletonInput{}.bytes};
    simdjson::dom::parser parser;
    while (state.KeepRunning()) {
        if (const simdjson::error_code error = parser.parse(text).error())
            return state.SkipWithError(simdjson::error_message(error));
    }
    state.counters["bytes"] = static_cast<double>(text.size());
}

BENCHMARK(load_skeleton_with_kineo)->Name("skeleton_load/kineo")->Unit(benchmark::kMicrosecond);
BENCHMARK(parse_skeleton_with_simdjson)->Name("skeleton_load/simdjson")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace kineo::bench
