#include "indexer/store.h"

#include <algorithm>
#include <utility>

#include "common/catalog/scan_memory.h"
#include "common/catalog/track_writes.h"

namespace akin {
namespace {

Given for_part(Given given, int part) {
  if (part == 0) return given;
  if (!given.id.empty()) given.id = id_of_part(given.id, part);
  given.values.erase("title");
  given.values.erase("lyrics");
  return given;
}

/// A whole file's own tags are likelier to have been looked after than a cue sheet's.
Tags tags_of(const Reading& reading, int part) {
  Tags tags = reading.found.audio.tags;
  const CueEntries& entries = reading.file.entries;
  if (part == 0) {
    if (!entries.empty()) tags.insert(entries[0].tags.begin(), entries[0].tags.end());
    return tags;
  }
  tags.erase("title");
  tags.erase("lyrics");
  for (const auto& [name, value] : entries.at(part - 1).tags) tags[name] = value;
  return tags;
}

std::size_t common_ending(const std::string& a, const std::string& b) {
  return std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
}

bool is_remote(const FoundFile& file) { return file.identity == FileIdentity{}; }

/// The record that had this audio and has lost it; of several, the one whose path is most alike.
std::optional<KnownFile> find_former_record(Catalog& catalog, const Reading& reading) {
  const FileContent content = reading.content();
  std::vector<KnownFile> records = find_by_head(catalog, content.head_hash);
  std::erase_if(records,
                [&](const KnownFile& known) { return known.content_hash != content.hash; });
  std::ranges::stable_sort(records, std::greater(), [&](const KnownFile& known) {
    return common_ending(known.path, reading.file.path);
  });
  auto found = std::ranges::find_if(
      records, [&](const KnownFile& known) { return is_same_file(known, reading.file); });
  if (found == records.end()) {
    found = is_remote(reading.file) ? std::ranges::find(records, true, &KnownFile::replaced)
                                    : std::ranges::find_if(records, has_left);
  }
  return found == records.end() ? std::nullopt : std::optional(*found);
}

/// Stores the analysed parts of one file that has a record.
class PartStore {
 public:
  PartStore(Catalog& catalog, const Reading& reading, const Given& given, FileNumber file,
            std::string path)
      : catalog_(catalog), reading_(reading), given_(given), file_(file), path_(std::move(path)) {}

  /// The parts take over the tracks of `holder`: this record, or one that it replaces. `kept` is
  /// what a track that needs no new fingerprint counts as.
  Tally store(FileNumber holder, std::size_t Tally::*kept) {
    const std::map<int, Row> heirs = list_tracks_of(catalog_, holder);
    if (holder != file_) copy_removals(catalog_, holder, file_);
    if (reading_.file.named) clear_removals(catalog_, file_);

    Tally tally;
    const std::size_t count = reading_.found.parts.size();
    for (std::size_t i = 0; i < count; ++i) {
      const int part = count == 1 ? 0 : i + 1;
      const auto* analysis = std::get_if<Analysis>(&reading_.found.parts[i]);
      if (analysis == nullptr) {
        ++tally.skipped;
      } else if (const auto heir = heirs.find(part); heir != heirs.end()) {
        ++(tally.*(take_over(heir->second, part, *analysis) ? kept : &Tally::updated));
      } else if (is_removed(catalog_, file_, part)) {
        ++tally.left_out;
      } else {
        add(part, *analysis);
        ++tally.added;
      }
    }

    if (holder != file_) {
      const std::size_t left = list_tracks_of(catalog_, holder).size();
      if (left < heirs.size()) forget_content(catalog_, holder);
      if (left == 0) forget_file(catalog_, holder);
    }
    return tally;
  }

 private:
  Track track_of(int part, const Analysis& analysis) const {
    Track track = to_track(analysis);
    track.path = path_;
    track.part = part;
    track.start_seconds = part == 0 ? 0 : reading_.file.entries.at(part - 1).start_seconds;
    track.metadata = tags_of(reading_, part);
    return track;
  }

  void add(int part, const Analysis& analysis) {
    const Given own = for_part(given_, part);
    Track track = track_of(part, analysis);
    if (!find_by_id(catalog_, own.id)) track.id = own.id;
    add_track(catalog_, std::move(track), analysis.fingerprint, own.values);
  }

  /// Gives the track at `row` this part. Returns whether its fingerprint could stay.
  bool take_over(Row row, int part, const Analysis& analysis) {
    const Track old = read_track(catalog_, row);
    Track track = track_of(part, analysis);
    if (old.audio_hash == track.audio_hash && old.duration_seconds == track.duration_seconds &&
        old.damaged == track.damaged) {
      relink_track(catalog_, row, file_, track.metadata);
      return true;
    }
    replace_track(catalog_, row, std::move(track), analysis.fingerprint);
    return false;
  }

  Catalog& catalog_;
  const Reading& reading_;
  const Given& given_;
  FileNumber file_;
  std::string path_;
};

Tally retag(Catalog& catalog, const Reading& reading, FileNumber file, std::size_t Tally::*kept) {
  Tally tally;
  for (const auto& [part, row] : list_tracks_of(catalog, file)) {
    relink_track(catalog, row, file, tags_of(reading, part));
    ++(tally.*kept);
  }
  if (tally.*kept == 0) tally.left_out = 1;
  return tally;
}

/// The stored track that `track` is sent again in place of, if any.
std::optional<Track> find_earlier(Catalog& catalog, const Track& track) {
  if (const std::optional<Row> row = find_by_id(catalog, track.id))
    return read_track(catalog, *row);
  if (!track.id.empty()) return std::nullopt;
  const std::vector<Row> rows = track.path.empty() ? find_by_audio(catalog, track.audio_hash)
                                                   : find_by_path_label(catalog, track.path);
  return rows.empty() ? std::nullopt : std::optional(read_track(catalog, rows.front()));
}

}  // namespace

Tally& Tally::operator+=(const Tally& other) {
  added += other.added;
  updated += other.updated;
  moved += other.moved;
  unchanged += other.unchanged;
  skipped += other.skipped;
  left_out += other.left_out;
  return *this;
}

std::optional<Tally> store_reading(Catalog& catalog, const Reading& reading, const Given* given) {
  const FoundFile& file = reading.file;
  const bool usable = reading.skip_reason.empty();
  const bool analysed = !reading.found.parts.empty();

  std::optional<KnownFile> known = find_known_file(catalog, file.path);
  if (known && (!usable || known->content_hash != reading.content().hash)) {
    mark_replaced(catalog, known->number);
    known.reset();
  }
  if (!usable) {
    add_file(catalog, file.path, file.stamp, {}, reading.skip_reason);
    return Tally{.skipped = 1};
  }
  if (!known) known = find_former_record(catalog, reading);
  if (!known && !analysed) return std::nullopt;

  FileNumber number = 0;
  std::string path = file.path;
  auto kept = &Tally::updated;
  if (known) {
    number = known->number;
    if (is_same_file(*known, file)) path = known->path;
    if (!known->replaced && known->stamp == file.stamp) kept = &Tally::unchanged;
    if (known->path != path) kept = &Tally::moved;
    update_file(catalog, number, path, file.stamp);
  } else {
    number = add_file(catalog, path, file.stamp, reading.content());
  }
  const std::optional<KnownFile> holder = known ? known : find_last_replaced(catalog, path);
  Tally tally = analysed
                    ? PartStore(catalog, reading, given != nullptr ? *given : Given{}, number, path)
                          .store(holder ? holder->number : number, kept)
                    : retag(catalog, reading, number, kept);
  if (given != nullptr && differs_from_stored(catalog, number, *given)) {
    store_given(catalog, number, *given);
    tally.updated += std::exchange(tally.unchanged, 0);
  }
  if (!analysed && file.named && has_removals(catalog, number)) return std::nullopt;
  return tally;
}

StoredTrack store_labelled(Catalog& catalog, const Analysis& analysis,
                           const std::string& path_label, const Given& given) {
  Track track = to_track(analysis);
  track.id = given.id;
  track.path = path_label;
  track.path_is_label = true;
  const std::optional<Track> earlier = find_earlier(catalog, track);
  if (!earlier)
    return {add_track(catalog, track, analysis.fingerprint, given.values), {.added = 1}};

  StoredTrack stored{earlier->row, {.updated = 1}};
  if (earlier->path_is_label && track.path.empty()) track.path = earlier->path;
  if (earlier->audio_hash != track.audio_hash) {
    stored.row = replace_track(catalog, earlier->row, track, analysis.fingerprint);
  } else if (earlier->path_is_label) {
    relabel_track(catalog, earlier->row, track.path, track.metadata);
  }
  give_metadata(catalog, stored.row, given.values);
  if (stored.row == earlier->row && read_track(catalog, stored.row).metadata == earlier->metadata) {
    stored.tally = {.unchanged = 1};
  }
  return stored;
}

bool has_left(const KnownFile& known) { return known.replaced || is_gone(known.path); }

bool is_same_file(const KnownFile& known, const FoundFile& file) {
  if (known.replaced || is_remote(file)) return false;
  const std::optional<FoundFile> there = find_file(known.path);
  return there && there->identity == file.identity;
}

bool differs_from_stored(Catalog& catalog, FileNumber file, const Given& given) {
  for (const auto& [part, row] : list_tracks_of(catalog, file)) {
    const Given own = for_part(given, part);
    if (!own.id.empty() && find_by_id(catalog, own.id) != row) return true;
    Tags stored = read_given_metadata(catalog, row);
    for (const auto& [name, value] : own.values) {
      if (stored[name] != value) return true;
    }
  }
  return false;
}

void store_given(Catalog& catalog, FileNumber file, const Given& given) {
  for (const auto& [part, row] : list_tracks_of(catalog, file)) {
    const Given own = for_part(given, part);
    if (!own.id.empty()) set_track_id(catalog, row, own.id);
    give_metadata(catalog, row, own.values);
  }
}

std::string id_of_part(const std::string& id, int part) { return id + '.' + std::to_string(part); }

std::string describe_taken_id(const std::string& id, const Track& holder) {
  return "the id '" + id + "' already belongs to " +
         (holder.path_is_label ? "a track that was added by a call" : holder.path.string());
}

}  // namespace akin
