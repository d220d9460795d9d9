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
        const Table* table = find<Table>();
        return table != nullptr ? *table : build<Table>(source);
    }
    /// Null until it is built.
    template <class Table>
    const Table* find() const {
        return static_cast<const Table*>(table_.load(std::memory_order_acquire));
    }

private:
    /// Of two threads that build the table at once, the second drops its own.
    template <class Table, class Source>
    [[gnu::noinline]] const Table& build(const Source& source) const {
        auto built = std::make_unique<const Table>(source);
        const Base* earlier = nullptr;
        return table_.compare_exchange_strong(earlier, built.get()) ? *built.release()
                                                                    : static_cast<const Table&>(*earlier);
    }

    mutable std::atomic<const Base*> table_ = nullptr;
};

}  // namespace kineo::detail
