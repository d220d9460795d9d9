#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/webgal/animation.hpp"
#include "kineo/formats/load_options.hpp"
#include "parse/file_finder.hpp"

namespace kineo::detail::webgal {

inline constexpr std::string_view table_file = "animationTable.json";

/// The valid names in a table, without repeats. They refer to `root`'s document.
[[nodiscard]] std::vector<JsonValue> listed_names(JsonValue root);

/// The animation files of one folder. Each is read, and its diagnostics are reported, at most once.
class AnimationFiles {
public:
    AnimationFiles(std::string folder, const LoadOptions& options, Diagnostics& diagnostics)
        : folder_{std::move(folder)}, options_{options}, diagnostics_{diagnostics}, finder_{*options.files} {}

    /// Nothing if the file is rejected, or if it is missing, which is reported at `place`.
    [[nodiscard]] std::optional<Animation> load(std::string_view name, const Place& place, Severity if_missing);

private:
    std::string folder_;
    const LoadOptions& options_;
    Diagnostics& diagnostics_;
    FileFinder finder_;
    std::map<std::string, std::optional<Animation>> by_path_;
};

}  // namespace kineo::detail::webgal
