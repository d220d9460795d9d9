#include "world/replacements.hpp"

#include "world/world_impl.hpp"

namespace kineo {
namespace {

void record_latest(auto& latest, const auto& from, const auto& to) {
    if (!from || !to || from == to) return;
    std::erase_if(latest, [](const auto& entry) { return entry.first.expired(); });
    for (auto& [outdated, current] : latest) {
        if (current.lock() == from) current = to;
    }
    latest[from] = to;
    latest.erase(to);
}

template <class Data>
void rebind_outdated(World& world, const auto& latest) {
    for (const auto& [outdated, current] : latest) {
        const auto from = Data::handle(outdated.lock());
        const auto to = Data::handle(current.lock());
        if (from && to) world.rebind(from, to);
    }
}

}  // namespace

void detail::Replacements::add(const Asset& from, const Asset& to) {
    const std::scoped_lock lock{record_->mutex};
    record_latest(record_->assets, AssetData::shared(from), AssetData::shared(to));
    ++record_->version;
}

void detail::Replacements::add(const Graph& from, const Graph& to) {
    const std::scoped_lock lock{record_->mutex};
    record_latest(record_->graphs, GraphData::shared(from), GraphData::shared(to));
    ++record_->version;
}

void detail::Replacements::catch_up(World& world) {
    if (applied_version_ == record_->version) return;
    const std::scoped_lock lock{record_->mutex};
    applied_version_ = record_->version;
    rebind_outdated<AssetData>(world, record_->assets);
    rebind_outdated<GraphData>(world, record_->graphs);
}

void World::replace(const Asset& from, const Asset& to) {
    impl_->replacements.add(from, to);
    impl_->replacements.catch_up(*this);
}

void World::replace(const Graph& from, const Graph& to) {
    impl_->replacements.add(from, to);
    impl_->replacements.catch_up(*this);
}

}  // namespace kineo
