#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/format.hpp"
#include "formats/webgal/table.hpp"

namespace kineo::detail::webgal {

/// The nearest folder named `scene` on the way to a file.
[[nodiscard]] std::optional<std::string> scene_folder_above(std::string_view path);

/// The folders `figure`, `background` and `animation` of a script's game. A file is read when it is first asked for.
class GameFolder {
public:
    GameFolder(std::string_view script, const LoadOptions& options, AssetLoader loader, Diagnostics& diagnostics);

    /// `kind` is the folder's name. Empty if it cannot be loaded, with a warning at the first place that asks.
    [[nodiscard]] Asset asset(std::string_view kind, std::string_view file, const Place& place);
    /// Nothing, with a warning at `place`, unless the table lists it.
    [[nodiscard]] std::optional<Animation> animation(std::string_view name, const Place& place);

    /// Whether one asset, or all of them together, exceeded a limit. An error has been reported then.
    [[nodiscard]] bool is_over_limit() const { return is_over_limit_; }

private:
    void count_against_limits(const Asset& asset, const Place& place);
    void report_over_limit(const Place& place, std::string message);
    [[nodiscard]] Asset load_asset(std::string_view kind, std::string_view file, const Place& place);
    [[nodiscard]] std::vector<std::string> load_names();
    [[nodiscard]] std::string why_unknown(std::string_view name, const std::vector<std::string>& names);

    LoadOptions options_;
    AssetLoader loader_;
    Diagnostics& diagnostics_;
    std::string root_;
    std::string animation_folder_;
    FileFinder finder_;
    AnimationFiles animations_;
    std::optional<std::vector<std::string>> names_;  ///< The table's, sorted, once they are needed.
    std::map<std::string, Asset> assets_;
    std::map<std::string, Asset> assets_by_file_;
    std::size_t frames_ = 0;
    std::size_t parts_ = 0;
    bool is_over_limit_ = false;
};

}  // namespace kineo::detail::webgal
