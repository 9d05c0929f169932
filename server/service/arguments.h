#pragma once

#include <string>
#include <string_view>

#include "common/catalog/catalog.h"

// Checks on request fields that several calls share. Their errors name the field.

namespace akin {

/// `value`, or `fallback` if it is unset. Throws `invalid_argument` past `max_results`.
std::size_t count_field(std::string_view field, int value, std::size_t fallback);

/// The row that a page token continues after: 0 for the first page.
Row row_after(const std::string& page_token);

/// Throws `not_found`.
Row require_track(Catalog& catalog, std::string_view field, const std::string& id);

}  // namespace akin
