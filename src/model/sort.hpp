#pragma once

#include <algorithm>
#include <functional>
#include <ranges>

namespace kineo::detail {

/// `std::ranges::sort`. A build for size gets a heap sort, which is a fifth of the code for each type. Both give the
/// same result only if the order leaves no ties that matter.
template <class Items, class Less = std::ranges::less, class Key = std::identity>
void sort_range(Items&& items, Less less = {}, Key key = {}) {  // NOLINT(cppcoreguidelines-missing-std-forward)
#ifdef __OPTIMIZE_SIZE__
    std::ranges::partial_sort(items, std::ranges::end(items), less, key);
#else
    std::ranges::sort(items, less, key);
#endif
}

}  // namespace kineo::detail
