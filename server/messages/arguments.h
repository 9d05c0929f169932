#pragma once

#include <string>
#include <string_view>

#include "common/catalog/catalog.h"
#include "server/api/api.h"

// Checks on request fields that several calls share. Their errors name the field.

namespace akin {

constexpr std::size_t default_k = 10;
constexpr int max_ids = 1'000'000;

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

}  // namespace akin
