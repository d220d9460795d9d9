#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "graph/graph_data.hpp"
#include "model/asset_data.hpp"

namespace kineo {
class World;
}

namespace kineo::detail {

/// What `World::replace` has replaced, in a world or in any copy of it. They all share one record, which is the one
/// thing that a rollback does not undo. It keeps no asset or graph alive.
class Replacements {
public:
    void add(const Asset& from, const Asset& to);
    void add(const Graph& from, const Graph& to);
    /// Rebinds `world`, which owns this object, if anything was added since it last did.
    void catch_up(World& world);

private:
    /// From each outdated version to the latest.
    template <class Data>
    using Latest = std::map<std::weak_ptr<const Data>, std::weak_ptr<const Data>, std::owner_less<>>;

    struct Record {
        std::mutex mutex;  ///< Copies of a world may be on different threads.
        std::atomic<std::uint64_t> version = 0;
        Latest<AssetData> assets;
        Latest<GraphData> graphs;
    };

    std::shared_ptr<Record> record_ = std::make_shared<Record>();
    std::uint64_t applied_version_ = 0;
};

}  // namespace kineo::detail
