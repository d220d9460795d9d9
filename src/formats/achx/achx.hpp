#pragma once

#include <array>
#include <functional>
#include <string>

#include "formats/achx/document.hpp"
#include "formats/common/format.hpp"

// FlatRedBall's animation chains. Either dialect is parsed into a `Document`, which then becomes clips. The
// `parse_*_for_editing` functions fill in the file's `document` and `skipped` instead.
namespace kineo::achx {

extern const detail::Format xml_format;
extern const detail::Format json_format;
extern const std::array<detail::Writer, 1> xml_writers;
extern const std::array<detail::Writer, 1> json_writers;

/// The dialect that `save` writes to this path.
[[nodiscard]] Dialect dialect_for(const Document& document, std::string_view path);

/// Adds `kineo_mark` to text that `to_text` wrote from scratch.
[[nodiscard]] std::string add_mark(std::string text, Dialect dialect);

[[nodiscard]] bool detect_xml(detail::Input& input);
void parse_xml_for_editing(detail::ReadContext& context, Source::File& file);

[[nodiscard]] bool detect_json(detail::Input& input);
void parse_json_for_editing(detail::ReadContext& context, Source::File& file);

using Locate = std::function<Place(Origin)>;

/// Returns the chains in order, and then null. Each needs to stay valid only until the next call.
using NextChain = std::function<const Chain*()>;

/// `settings.chains` is ignored; the chains come from `next_chain`.
void add_clips(const Document& settings, const NextChain& next_chain, const Locate& locate,
               detail::ReadContext& context);

}  // namespace kineo::achx
