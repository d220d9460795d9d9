#pragma once

#include <string>

#include "kineo/formats/achx.hpp"

namespace kineo::bench {

/// A made-up game's chains, which come to 4 MB as XML. Its frames are cut from a few square sheets, and some have
/// offsets, flips, a hit box or an event. It is the same on every run.
struct ChainsFile {
    static constexpr Size sheet{1024, 1024};

    achx::Document document;
    std::string xml;
};

[[nodiscard]] ChainsFile generate_chains();

}  // namespace kineo::bench
