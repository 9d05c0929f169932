#include "common/dsp/sorting.h"

#include <hwy/contrib/sort/vqsort.h>

namespace akin {
namespace {

thread_local const hwy::Sorter sorter;

}  // namespace

void sort_keys(std::span<std::uint64_t> keys) {
  sorter(keys.data(), keys.size(), hwy::SortAscending());
}
void sort_keys(std::span<std::uint32_t> keys) {
  sorter(keys.data(), keys.size(), hwy::SortAscending());
}
void sort_keys(std::span<float> keys) { sorter(keys.data(), keys.size(), hwy::SortAscending()); }

}  // namespace akin
