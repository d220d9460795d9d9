#include "source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "console.hpp"

namespace kineo::cli {

Asset Source::load() const { return require(kineo::load(path, options)); }

ClipId Source::choose_clip(const Asset& asset, const std::optional<std::string>& name) const {
    const ClipId clip = name ? asset.find(*name) : asset.find(ClipId{0});
    if (clip != ClipId::none) return clip;

    std::string known;
    for (const Clip& other : asset.clips())
        known += fmt::format("{}\"{}\"", known.empty() ? "" : ", ", printable(other.name));
    known = known.empty() ? "the file has no clips" : "the clips are " + known;
    if (name && std::ranges::find(asset.symbols(), *name) != asset.symbols().end()) {
        known += "; there is a symbol of that name, which --symbol makes a clip";
    }
    fail(path, name ? fmt::format("there is no clip \"{}\"; {}", printable(*name), known) : known);
}

}  // namespace kineo::cli
