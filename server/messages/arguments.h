#pragma once

#include <string>
#include <string_view>

#include "akin/v1/seed.pb.h"
#include "common/catalog/catalog.h"
#include "server/api/api.h"

// Checks on request fields that several calls share. Their errors name the field.

namespace akin {

constexpr std::size_t default_k = 10;
constexpr std::size_t default_page_size = 100;
constexpr int max_ids = 1'000'000;
constexpr std::size_t max_lookup_bytes = 16 << 10;

/// Throws `invalid_argument` unless `valid`.
void require(bool valid, std::string_view field, std::string_view problem);

/// `value`, or `fallback` if it is unset. Throws `invalid_argument` past `limit`.
std::size_t count_field(std::string_view field, int value, std::size_t fallback,
                        int limit = max_results);

/// For the length of a list. Throws `invalid_argument` past `limit`.
void check_count(std::string_view field, std::int64_t count, std::int64_t limit);

/// Throws `invalid_argument` past `limit`.
void check_size(std::string_view field, std::size_t bytes, std::size_t limit);

/// Throws `too_large` past `max_upload_bytes`.
void check_upload_size(std::string_view field, std::size_t bytes);

/// The row that a page token continues after: 0 for the first page.
Row row_after(const std::string& page_token);

/// Throws `not_found`.
Row require_track(Catalog& catalog, std::string_view field, const std::string& id);
Row require_track(Catalog& catalog, std::string_view field, const v1::TrackLookup& lookup);
/// For a seed that has a `track_id` or a `lookup`.
Row require_track(Catalog& catalog, const std::string& field, const v1::Seed& seed);

}  // namespace akin
