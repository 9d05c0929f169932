#include "server/service/arguments.h"

#include <fmt/core.h>

#include <charconv>

#include "common/catalog/tracks.h"
#include "common/core/error.h"
#include "server/service/api.h"

namespace akin {

std::size_t count_field(std::string_view field, int value, std::size_t fallback) {
  if (value < 0 || value > max_results) {
    throw Error(Error::Kind::invalid_argument,
                fmt::format("{}: must be from 1 to {}, not {}", field, max_results, value));
  }
  return value == 0 ? fallback : value;
}

void check_size(std::string_view field, std::size_t bytes, std::size_t limit) {
  if (bytes > limit) {
    throw Error(Error::Kind::invalid_argument,
                fmt::format("{}: longer than the limit of {} bytes", field, limit));
  }
}

void check_upload_size(std::string_view field, std::size_t bytes) {
  if (bytes > max_upload_bytes) {
    throw Error(Error::Kind::too_large,
                fmt::format("{}: larger than the limit of {} MiB", field, max_upload_bytes >> 20));
  }
}

Row row_after(const std::string& page_token) {
  Row row = 0;
  const char* end = page_token.data() + page_token.size();
  if (std::from_chars(page_token.data(), end, row).ptr != end) {
    throw Error(Error::Kind::invalid_argument, "page_token: not one that this call gave out");
  }
  return row;
}

Row require_track(Catalog& catalog, std::string_view field, const std::string& id) {
  const std::optional<Row> row = find_by_id(catalog, id);
  if (!row) {
    throw Error(Error::Kind::not_found,
                fmt::format("{}: no track has the id '{:.200}'", field, id));
  }
  return *row;
}

}  // namespace akin
