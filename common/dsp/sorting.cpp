#include "common/dsp/sorting.h"

#include <hwy/contrib/sort/vqsort.h>

namespace akin {

void sort_keys(std::span<std::uint64_t> keys) {
  thread_local const hwy::Sorter sorter;
  sorter(keys.data(), keys.size(), hwy::SortAscending());
}

}  // namespace akin
