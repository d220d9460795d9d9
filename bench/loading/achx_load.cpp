#include <benchmark/benchmark.h>

#include <pugixml.hpp>

#include "chains_file.hpp"

namespace kineo::bench {
namespace {

const std::string& chains_xml() {
    static const std::string xml = generate_chains().xml;
    return xml;
}

void load_chains(benchmark::State& state) {
    const LoadOptions options{.texture_size = [](std::string_view /*path*/) { return ChainsFile::sheet; }};
    const std::string& xml = chains_xml();
    while (state.KeepRunning()) {
        const Result<Asset> asset = load_bytes(xml, "game.achx", options);
        if (!asset.diagnostics().empty()) return state.SkipWithError(to_string(asset.diagnostics()).c_str());
    }
    state.counters["xml_bytes"] = static_cast<double>(xml.size());
}

/// With the option that makes the smallest tree, which kineo uses too.
void parse_with_pugixml(benchmark::State& state) {
    const std::string& xml = chains_xml();
    while (state.KeepRunning()) {
        pugi::xml_document tree;
        const auto parsed = tree.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_embed_pcdata);
        if (!parsed) return state.SkipWithError(parsed.description());
    }
    state.counters["xml_bytes"] = static_cast<double>(xml.size());
}

BENCHMARK(load_chains)->Name("achx_load/kineo")->Unit(benchmark::kMicrosecond);
BENCHMARK(parse_with_pugixml)->Name("achx_load/pugixml")->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace kineo::bench
