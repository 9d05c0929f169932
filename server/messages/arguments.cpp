#include "server/messages/arguments.h"

#include <format>

#include "common/catalog/tracks.h"
#include "common/core/error.h"
#include "common/core/text.h"

namespace akin {

std::size_t count_field(std::string_view field, int value, std::size_t fallback, int limit) {
  if (value < 0 || value > limit) {
    throw Error(Error::Kind::invalid_argument,
                std::format("{}: must be from 1 to {}, not {}", field, limit, value));
  }
  return value == 0 ? fallback : value;
}

void check_count(std::string_view field, std::int64_t count, std::int64_t limit) {
  if (count > limit) {
    throw Error(Error::Kind::invalid_argument,
                std::format("{}: more than the limit of {}", field, limit));
  }
}

void check_size(std::string_view field, std::size_t bytes, std::size_t limit) {
  if (bytes > limit) {
    throw Error(Error::Kind::invalid_argument,
                std::format("{}: longer than the limit of {} bytes", field, limit));
  }
}

void check_upload_size(std::string_view field, std::size_t bytes) {
  if (bytes > max_upload_bytes) {
    throw Error(Error::Kind::too_large,
                std::format("{}: larger than the limit of {} MiB", field, max_upload_bytes >> 20));
  }
}

Row row_after(const std::string& page_token) {
  const std::optional<Row> row = page_token.empty() ? 0 : parse_number<Row>(page_token);
  if (!row)
    throw Error(Error::Kind::invalid_argument, "page_token: not one that this call gave out");
  return *row;
}

Row require_track(Catalog& catalog, std::string_view field, const std::string& id) {
  const std::optional<Row> row = find_by_id(catalog, id);
  if (!row) {
    throw Error(Error::Kind::not_found,
                std::format("{}: no track has the id '{:.200}'", field, id));
  }
  return *row;
}

}  // namespace akin
