#pragma once

#include <functional>

#include "formats/achx/document.hpp"
#include "formats/common/format.hpp"

// FlatRedBall's animation chains. Either dialect is parsed into a `Document`, which then becomes clips.
// `keep_…` parses for editing: it fills in the file's `document` and `skipped`.
namespace kineo::achx {

[[nodiscard]] bool claims_xml(detail::Input& input);
void keep_xml(detail::Reading& reading, Source::File& file);
void read_xml(detail::Reading& reading);

[[nodiscard]] bool claims_json(detail::Input& input);
void keep_json(detail::Reading& reading, Source::File& file);
void read_json(detail::Reading& reading);

using Locate = std::function<Place(Origin)>;

/// Gives the chains in order, and then null. Each need last only until the next.
using NextChain = std::function<const Chain*()>;

/// The chains of `settings` play no part.
void add_clips(const Document& settings, const NextChain& next_chain, const Locate& locate, detail::Reading& reading);

}  // namespace kineo::achx
