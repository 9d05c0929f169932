#include "common/catalog/fingerprints.h"

#include <algorithm>
#include <cstring>
#include <format>
#include <ranges>

#include "common/catalog/database.h"
#include "common/catalog/tracks.h"
#include "common/core/hash.h"
#include "common/fingerprint/bandwidth_output.h"
#include "common/fingerprint/pretrained_output.h"

namespace akin {
namespace {

std::string table_of(const Output& output) { return output.key() + "_fingerprints"; }

/// Nothing if the catalogue has no table for it yet.
std::optional<std::int64_t> count_having(Catalog& catalog, const Output& output) {
  return catalog.database().integer("SELECT track_count FROM outputs WHERE key = ?", output.key());
}

/// A stored value ends in a block with the hash of the rest. A query can verify that at once, where
/// the track's checksum would have it read all of the track.
Bytes checksum_block(ByteView value) {
  BlockWriter writer;
  writer.add_value("checksum", hash_bytes(value));
  return std::move(writer).finish();
}

/// Nothing if the checksum is wrong. Values that format 1 stored have none.
std::optional<ByteView> without_checksum(ByteView stored) {
  static const Bytes pattern = checksum_block({});
  if (stored.size() < pattern.size()) return stored;
  const ByteView value = stored.first(stored.size() - pattern.size());
  const ByteView ending = stored.subspan(value.size());
  if (std::memcmp(ending.data(), pattern.data(), pattern.size() - sizeof(std::uint64_t)) != 0)
    return stored;
  return std::ranges::equal(ending, checksum_block(value)) ? std::optional(value) : std::nullopt;
}

/// What `decode` makes of a track's value, if it has one.
template <typename Decode>
auto read_value(Catalog& catalog, Row row, const Output& output, const Decode& decode)
    -> std::optional<decltype(decode(ByteView()))> {
  if (!count_having(catalog, output)) return std::nullopt;
  Query value =
      catalog.database().query("SELECT blocks FROM " + table_of(output) + " WHERE row = ?", row);
  if (!value.step()) return std::nullopt;
  if (const std::optional<ByteView> intact = without_checksum(value.bytes(0)))
    return decode(*intact);
  throw Error(
      Error::Kind::corrupt,
      std::format(
          "the fingerprint of track '{:.200}' is damaged: remove the track, and index it again",
          read_track(catalog, row).id));
}

void make_table(Database& database, const Output& output) {
  database.run_script(std::format(R"(
CREATE TABLE {0} (
  row INTEGER PRIMARY KEY REFERENCES tracks ON DELETE CASCADE,
  blocks BLOB NOT NULL
) STRICT;
CREATE TRIGGER {1}_removed AFTER DELETE ON {0} BEGIN
  UPDATE outputs SET track_count = track_count - 1 WHERE key = '{1}';
END;
INSERT INTO outputs VALUES ('{1}', 0))",
                                  table_of(output), output.key()));
}

}  // namespace

std::size_t count_lacking(Catalog& catalog, const Output& output) {
  return std::max<std::int64_t>(count_tracks(catalog) - count_having(catalog, output).value_or(0),
                                0);
}

bool has_output(Catalog& catalog, Row row, const Output& output) {
  return count_having(catalog, output) &&
         catalog.database().integer("SELECT 1 FROM " + table_of(output) + " WHERE row = ?", row);
}

std::vector<Row> rows_having(Catalog& catalog, const Output& output, std::vector<Row> rows) {
  if (count_lacking(catalog, output) > 0) {
    std::erase_if(rows, [&](Row row) { return !has_output(catalog, row, output); });
  }
  return rows;
}

Error lacks_output(const Track& track, const Output& output) {
  return {
      Error::Kind::conflict,
      std::format(
          "the fingerprint of track '{:.200}' lacks its {} output: index or upload its audio again",
          track.id, output.name)};
}

Fingerprint read_fingerprint(Catalog& catalog, Row row) {
  Fingerprint fingerprint;
  for (const Output* output : all_outputs()) {
    if (auto value = read_value(catalog, row, *output, std::ranges::to<Bytes>()))
      fingerprint[output] = std::move(*value);
  }
  return fingerprint;
}

std::optional<Harmony> read_harmony(Catalog& catalog, Row row) {
  return read_value(catalog, row, harmony_output, decode_harmony);
}

std::optional<Music> read_music(Catalog& catalog, Row row) {
  return read_harmony(catalog, row).transform([&](Harmony&& harmony) {
    return Music{std::move(harmony), read_value(catalog, row, melody_output, decode_melody)};
  });
}

std::optional<Constellation> read_constellation(Catalog& catalog, Row row) {
  return read_value(catalog, row, peaks_output, decode_constellation);
}

std::optional<int> read_bandwidth_hz(Catalog& catalog, Row row) {
  return read_value(catalog, row, bandwidth_output, decode_bandwidth_hz);
}

std::vector<Pooled> read_pooled(Catalog& catalog, std::span<const Row> rows) {
  const bool has_network_output = count_having(catalog, pretrained_output).has_value();
  const auto read = [&](Row row) {
    std::optional<Pooled> pooled = read_value(catalog, row, pooled_output, decode_pooled);
    BlockReader::require(pooled.has_value(), pooled_output.name);
    if (has_network_output) {
      pooled->merge(read_value(catalog, row, pretrained_output, decode_pooled).value_or(Pooled()));
    }
    return std::move(*pooled);
  };
  return rows | std::views::transform(read) | std::ranges::to<std::vector>();
}

void write_fingerprint(Catalog& catalog, Row row, const Fingerprint& fingerprint) {
  Database& database = catalog.database();
  for (const auto& [output, value] : fingerprint) {
    if (!count_having(catalog, *output)) make_table(database, *output);
    Bytes stored = value;
    stored.append_range(checksum_block(value));
    database.run("INSERT INTO " + table_of(*output) + " VALUES (?, ?)", row, stored);
    database.run("UPDATE outputs SET track_count = track_count + 1 WHERE key = ?", output->key());
  }
}

std::vector<Row> sample_rows(Catalog& catalog, std::size_t limit) {
  return rows_having(
      catalog, pooled_output,
      catalog.database().integers(
          "SELECT min(row) FROM tracks GROUP BY audio_hash ORDER BY audio_hash LIMIT ?", limit));
}

std::vector<Row> sample_rows_with(Catalog& catalog, const std::string& name,
                                  const std::string& other_name, std::size_t limit) {
  return rows_having(
      catalog, pooled_output,
      catalog.database().integers(
          "SELECT min(row) FROM tracks"
          " WHERE EXISTS (SELECT 1 FROM metadata WHERE row = tracks.row AND name = ?1)"
          " AND (?2 = '' OR EXISTS (SELECT 1 FROM metadata WHERE row = tracks.row AND name = ?2))"
          " GROUP BY audio_hash ORDER BY audio_hash LIMIT ?3",
          name, other_name, limit));
}

}  // namespace akin
