#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "convert/targets.hpp"
#include "kineo/formats/achx.hpp"

namespace kineo::detail {

/// Where an output goes, and how it names other files from there.
class Destination {
public:
    Destination(std::string_view output, PathStart start, const LoadOptions& options);

    /// False for a file outside the Godot project that the output is in.
    [[nodiscard]] bool can_refer_to(std::string_view path) const;
    [[nodiscard]] std::string reference_to(std::string_view path) const;

    /// Beside the output and named after it, but never the path of one of `taken`, nor that of any other file
    /// that exists, unless it is a sheet that was stamped for this output.
    [[nodiscard]] std::vector<std::string> sheet_paths(std::size_t count, std::span<const Texture> taken) const;
    /// A comment for new sheets. It names the output, by which a later conversion knows that it may replace them.
    [[nodiscard]] std::string stamp() const;

private:
    [[nodiscard]] bool is_free(std::string_view sheet) const;

    std::string output_;
    const Files& files_;
    std::string start_;  ///< Absolute.
    bool in_godot_project_ = false;
};

/// Through links too, and on a system that ignores letter case.
[[nodiscard]] bool may_be_same_file(std::string_view a, std::string_view b);

/// Rewrites only those texture paths that would not lead to the same picture from `output`.
void move_textures(achx::Document& document, std::string_view input, std::string_view output,
                   const LoadOptions& options);

}  // namespace kineo::detail
