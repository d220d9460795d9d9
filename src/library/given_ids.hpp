#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "graph/graph_data.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail {

/// The id of every asset and graph that a library has held and that still exists. It keeps none of them alive.
class GivenIds {
public:
    void add(const auto& content, const std::string& id) {
        if (ids_.size() >= next_sweep_) {
            std::erase_if(ids_, [](const auto& entry) { return entry.first.expired(); });
            next_sweep_ = 2 * ids_.size() + 1;
        }
        ids_[key_of(content)] = id;
    }

    [[nodiscard]] std::optional<std::string> find(const auto& content) const {
        const auto found = ids_.find(key_of(content));
        return found == ids_.end() ? std::nullopt : std::optional{found->second};
    }

private:
    using Key = std::weak_ptr<const void>;
    static Key key_of(const Asset& asset) { return AssetData::shared(asset); }
    static Key key_of(const Graph& graph) { return GraphData::shared(graph); }

    std::map<Key, std::string, std::owner_less<>> ids_;
    std::size_t next_sweep_ = 0;
};

}  // namespace kineo::detail
