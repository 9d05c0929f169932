#include "common/dsp/byte_products.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/dsp/byte_products.cpp"
#include <hwy/foreach_target.h>

#include "common/dsp/simd.h"

HWY_BEFORE_NAMESPACE();
namespace akin::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
using Sums = hn::CappedTag<std::int32_t, code_length_step / sizeof(std::int32_t)>;
using Words = hn::Repartition<std::int16_t, Sums>;

/// A query with the even values of each vector of a code before the odd ones. Masking and shifting
/// a code's bytes into that order is quicker than widening them where they lie.
using SplitQuery = std::array<hn::Vec<Words>, max_code_length / hn::MaxLanes(Words())>;

HWY_INLINE SplitQuery split(const std::int16_t* query, std::size_t length) {
  SplitQuery halves;
  for (std::size_t i = 0; i * hn::Lanes(Words()) < length; i += 2)
    hn::LoadInterleaved2(Words(), query + i * hn::Lanes(Words()), halves[i], halves[i + 1]);
  return halves;
}

/// Partial products for `count` codes, each in an equal share of the lanes. Each step packs two
/// vectors into one, so no code needs a horizontal sum of its own.
template <std::size_t count>
HWY_INLINE hn::Vec<Sums> packed_products(const SplitQuery& query, const std::uint8_t* codes,
                                         std::size_t length) {
  const Sums d;
  if constexpr (count == 1) {
    const Words words;
    const hn::Repartition<std::uint8_t, Sums> bytes;
    auto first = hn::Zero(d);
    auto second = hn::Zero(d);
    for (std::size_t i = 0; i * hn::Lanes(words) < length; i += 2) {
      const auto pairs = hn::BitCast(hn::RebindToUnsigned<Words>(),
                                     hn::LoadU(bytes, codes + i * hn::Lanes(words)));
      const auto even = hn::And(hn::BitCast(words, pairs), hn::Set(words, 0xFF));
      const auto odd = hn::BitCast(words, hn::ShiftRight<8>(pairs));
      first = hn::ReorderWidenMulAccumulate(d, query[i], even, first, second);
      first = hn::ReorderWidenMulAccumulate(d, query[i + 1], odd, first, second);
    }
    return hn::RearrangeToOddPlusEven(first, second);
  } else {
    const auto low = packed_products<count / 2>(query, codes, length);
    const auto high = packed_products<count / 2>(query, codes + count / 2 * length, length);
    if constexpr (count == 8) {
      return hn::Add(hn::ConcatLowerLower(d, high, low), hn::ConcatUpperUpper(d, high, low));
    } else {
      const hn::Repartition<hwy::SignedFromSize<count * sizeof(std::int16_t)>, Sums> runs;
      const auto a = hn::BitCast(runs, low);
      const auto b = hn::BitCast(runs, high);
      return hn::Add(hn::BitCast(d, hn::InterleaveLower(runs, a, b)),
                     hn::BitCast(d, hn::InterleaveUpper(runs, a, b)));
    }
  }
}
#endif

HWY_INLINE std::size_t list_products(const std::int16_t* query, std::size_t length,
                                     std::span<const std::uint8_t> codes, std::int32_t threshold,
                                     ByteProduct* out) {
  const std::size_t count = codes.size() / length;
  std::size_t listed = 0;
  const auto offer = [&](std::size_t position, std::int32_t product) {
    out[listed] = {static_cast<std::uint32_t>(position), product};
    listed += product > threshold ? 1 : 0;
  };
  std::size_t i = 0;
#if HWY_TARGET != HWY_SCALAR
  const Sums d;
  constexpr std::size_t prefetched_codes = 48;
  constexpr std::size_t lanes = hn::MaxLanes(d);
  const SplitQuery halves = split(query, length);
  for (; count >= lanes && i < count; i += lanes) {
    const std::size_t first =
        std::min(i, count - lanes);  // The last block overlaps the one before.
    // The CPU's own prefetching stops at the end of each page.
    const std::size_t ahead = std::min(first + prefetched_codes, count - lanes) * length;
    for (std::size_t line = 0; line < lanes * length; line += 64) {
      __builtin_prefetch(&codes[ahead + line]);
    }
    const auto products = packed_products<lanes>(halves, &codes[first * length], length);
    std::uint64_t over = 0;
    hn::StoreMaskBits(d, hn::Gt(products, hn::Set(d, threshold)),
                      reinterpret_cast<std::uint8_t*>(&over));
    if (over == 0) continue;
    std::array<std::int32_t, lanes> stored;
    hn::StoreU(products, d, stored.data());
    for (over &= ~std::uint64_t{0} << (i - first); over != 0; over &= over - 1) {
      offer(first + std::countr_zero(over), stored[std::countr_zero(over)]);
    }
  }
#endif
  for (; i < count; ++i) offer(i, std::inner_product(query, query + length, &codes[i * length], 0));
  return listed;
}

std::size_t find_products_over(std::span<const std::int16_t> query,
                               std::span<const std::uint8_t> codes, std::int32_t threshold,
                               ByteProduct* out) {
  // With a length that the compiler knows, the query stays in registers.
  switch (query.size()) {
    case 64:
      return list_products(query.data(), 64, codes, threshold, out);
    case 128:
      return list_products(query.data(), 128, codes, threshold, out);
    default:
      return list_products(query.data(), query.size(), codes, threshold, out);
  }
}

}  // namespace akin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace akin {

HWY_EXPORT(find_products_over);

std::size_t products_over(std::span<const std::int16_t> query, std::span<const std::uint8_t> codes,
                          std::int32_t threshold, ByteProduct* out) {
  return HWY_DYNAMIC_DISPATCH(find_products_over)(query, codes, threshold, out);
}

}  // namespace akin
#endif
