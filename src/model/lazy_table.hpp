#pragma once

#include <atomic>
#include <memory>

namespace kineo::detail {

/// Holds a table that a higher layer builds from an asset when it is first needed. Safe to use from any thread.
class LazyTable {
public:
    struct Base {
        Base() = default;
        Base(const Base&) = delete;
        Base& operator=(const Base&) = delete;
        virtual ~Base() = default;
    };

    LazyTable() = default;
    /// A copy is empty, since a table points into the asset that it was built from.
    LazyTable(const LazyTable& /*other*/) noexcept {}
    LazyTable& operator=(const LazyTable&) = delete;
    ~LazyTable() { delete table_.load(); }

    /// `Table` derives from `Base`, and is the same type in every call.
    template <class Table, class Source>
    const Table& get(const Source& source) const {
        const Base* table = table_.load(std::memory_order_acquire);
        return static_cast<const Table&>(table != nullptr ? *table : publish(std::make_unique<Table>(source)));
    }

private:
    /// Of two threads that build the table at once, the second drops its own.
    const Base& publish(std::unique_ptr<const Base> built) const {
        const Base* earlier = nullptr;
        return table_.compare_exchange_strong(earlier, built.get()) ? *built.release() : *earlier;
    }

    mutable std::atomic<const Base*> table_ = nullptr;
};

}  // namespace kineo::detail
