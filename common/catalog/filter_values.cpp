#include "common/catalog/filter_values.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "common/catalog/credits.h"
#include "common/catalog/database.h"
#include "common/core/folding.h"
#include "common/core/hash.h"
#include "common/core/text.h"

namespace akin {
namespace {

bool holds_names(std::string_view name) {
  constexpr std::string_view columns[] = {"artist",       "artists",  "album",
                                          "album_artist", "composer", "title"};
  return std::ranges::contains(columns, name);
}

/// Such as "1,300" or "1 234,5", which countries read differently.
bool is_unclear_number(std::string_view value) {
  const std::string plain = unaccented(value);
  return plain.find_first_of("0123456789") != std::string::npos &&
         plain.find_first_not_of("0123456789,.' ", plain.starts_with('-') ? 1 : 0) ==
             std::string::npos;
}

/// Unclear numbers are stored again, under a name that no column can have.
std::string unclear_numbers_name(std::string_view name) { return folded(name) + " unclear"; }

/// As written. A filter also finds the whole value that they are taken from.
std::vector<std::string> separate_values(const Track& track, const std::string& name) {
  if (name == "key" && !track.metadata.contains(name)) return {track.key};
  const std::string value = track.value(name);
  if (name == "year") return {year_of(value)};
  if (name == "artist") return artists_of(track);
  if (name == "title") return {value};
  return split_values(name, name == "album" ? without_disc(value) : value);
}

/// As the first track that has it writes it. Nothing if `key` is only that of several values as
/// one.
std::optional<std::string> spelling_of(Catalog& catalog, const std::string& name,
                                       const std::string& key) {
  constexpr int max_tracks_read = 20;
  for (const Row row : catalog.database().integers(
           "SELECT row FROM labels WHERE name = ? AND value = ? ORDER BY row LIMIT ?", folded(name),
           key, max_tracks_read)) {
    for (const std::string& value : separate_values(read_track(catalog, row), name)) {
      if (filter_key(name, value) == key) return value;
    }
  }
  return std::nullopt;
}

/// Whether `value`, from its start or from one of its spaces on, begins with `prefix`.
bool has_word_starting(std::string_view name, std::string_view value, std::string_view prefix) {
  constexpr std::size_t slack_bytes = 200;  // For the accents and punctuation that keys leave out.
  const std::string key = filter_key(name, prefix);
  do {
    if (filter_key(name, value.substr(0, prefix.size() + slack_bytes)).starts_with(key))
      return true;
    value = split_at(value, ' ').second;
  } while (!value.empty());
  return false;
}

}  // namespace

std::string metadata_name(std::string_view typed) {
  std::string name = ascii_lower(trim(typed));
  std::ranges::replace(name, ' ', '_');
  return name;
}

std::vector<std::string> split_values(std::string_view name, std::string_view value) {
  const char* separators = holds_names(name) ? ";" : ";,|";
  std::vector<std::string> values;
  while (!value.empty()) {
    const std::size_t end = std::min(value.find_first_of(separators), value.size());
    if (const std::string_view one = trim(value.substr(0, end)); !one.empty())
      values.emplace_back(one);
    value.remove_prefix(std::min(end + 1, value.size()));
  }
  return values;
}

std::vector<std::string> filter_keys(std::string_view name, std::string_view value) {
  return split_values(name, value) | std::views::transform(std::bind_front(filter_key, name)) |
         std::ranges::to<std::vector>();
}

std::string filter_key(std::string_view name, std::string_view value) {
  return holds_names(name) || name == "genre" ? name_key(value) : unaccented(value);
}

std::string numbers_name(std::string_view name) { return folded(name) + " number"; }

std::string number_key(double number) {
  constexpr std::uint64_t sign = std::uint64_t{1} << 63;
  const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);  // Which turns -0 into 0.
  return to_hex((bits & sign) != 0 ? ~bits : bits | sign);
}

void add_filter_values(Catalog& catalog, const Track& track) {
  const auto write = [&](const std::string& name, const std::string& key) {
    if (!key.empty())
      catalog.database().run("INSERT OR IGNORE INTO labels VALUES (?, ?, ?)", name, key, track.row);
  };
  write("key", folded(track.key));
  for (const auto& [name, value] : track.metadata) {
    if (name == "lyrics") continue;
    const std::string column = folded(name);
    for (const std::string& one : separate_values(track, name)) {
      if (one != value) write(column, filter_key(name, one));
    }
    if (name != "year" || year_of(value) == value) write(column, filter_key(name, value));
    if (holds_names(name)) continue;
    if (const std::optional<double> number = parse_number<double>(trim(value));
        number && std::isfinite(*number)) {
      write(numbers_name(name), number_key(*number));
    } else if (is_unclear_number(value)) {
      write(unclear_numbers_name(name), value);
    }
  }
}

std::optional<std::string> find_unclear_number(Catalog& catalog, const std::string& name) {
  Query found = catalog.database().query("SELECT value FROM labels WHERE name = ? LIMIT 1",
                                         unclear_numbers_name(name));
  return found.step() ? std::optional(found.text(0)) : std::nullopt;
}

std::vector<std::string> list_columns(Catalog& catalog) {
  std::vector<std::string> names;
  for (std::string last;;) {
    Query next = catalog.database().query(
        "SELECT name FROM labels WHERE name > ? ORDER BY name LIMIT 1", last);
    if (!next.step()) return names;
    last = next.text(0);
    if (!last.contains(' ')) names.push_back(last);
  }
}

bool has_column(Catalog& catalog, const std::string& name) {
  return catalog.database()
      .integer("SELECT 1 FROM labels WHERE name = ? LIMIT 1", folded(name))
      .has_value();
}

ValuePage count_values(Catalog& catalog, const std::string& name, std::string_view prefix,
                       std::size_t start, std::size_t limit) {
  Query rows = catalog.database().query(
      "SELECT value, count(*) FROM labels WHERE name = ? AND instr(value, ?) > 0"
      " GROUP BY value ORDER BY count(*) DESC, value LIMIT -1 OFFSET ?",
      folded(name), filter_key(name, prefix), start);
  ValuePage page;
  for (std::size_t place = start; rows.step(); ++place) {
    std::optional<std::string> written = spelling_of(catalog, name, rows.text(0));
    if (!written || !has_word_starting(name, *written, prefix)) continue;
    if (page.values.size() == limit) {
      page.next = place;
      break;
    }
    page.values.push_back({std::move(*written), static_cast<std::size_t>(rows.integer(1))});
  }
  return page;
}

}  // namespace akin
