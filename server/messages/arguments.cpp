#include "server/messages/arguments.h"

#include <format>

#include "common/catalog/names.h"
#include "common/catalog/tracks.h"
#include "common/core/error.h"
#include "common/core/text.h"

namespace akin {

void require(bool valid, std::string_view field, std::string_view problem) {
  if (!valid) throw Error(Error::Kind::invalid_argument, std::format("{}: {}", field, problem));
}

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
  require(row >= 0, "page_token", "not one that this call gave out");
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

Row require_track(Catalog& catalog, std::string_view field, const v1::TrackLookup& lookup) {
  check_size(field, lookup.ByteSizeLong(), max_lookup_bytes);
  const std::optional<Row> row =
      look_up(catalog, {lookup.musicbrainz_id(), lookup.isrc(), lookup.title(), lookup.artist(),
                        lookup.album(), lookup.duration_seconds()});
  if (!row) {
    throw Error(Error::Kind::not_found,
                std::format("{}: no track has those ids, or is '{:.200}' by '{:.200}'", field,
                            lookup.title(), lookup.artist()));
  }
  return *row;
}

Row require_track(Catalog& catalog, const std::string& field, const v1::Seed& seed) {
  return seed.has_lookup() ? require_track(catalog, field + ".lookup", seed.lookup())
                           : require_track(catalog, field + ".track_id", seed.track_id());
}

}  // namespace akin
