#include "indexer/ingest/store.h"

#include <algorithm>
#include <utility>

#include "common/catalog/credits.h"
#include "common/catalog/fingerprints.h"
#include "common/catalog/track_writes.h"
#include "indexer/ingest/overrides.h"
#include "indexer/ingest/predecessors.h"

namespace akin {
namespace {

/// A whole file's own tags are likelier to have been looked after than a cue sheet's.
Tags tags_of(const Reading& reading, int cue_number) {
  Tags tags = reading.found.audio.tags;
  const CueEntries& entries = reading.file.entries;
  if (cue_number == 0) {
    if (!entries.empty()) tags.insert(entries[0].tags.begin(), entries[0].tags.end());
    return tags;
  }
  for (const char* of_one_song : {"title", "lyrics", "isrc", "musicbrainz_recording_id"})
    tags.erase(of_one_song);
  lay_over(tags, entries.at(cue_number - 1).tags);
  return tags;
}

std::size_t common_ending(const std::string& a, const std::string& b) {
  return std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
}

bool is_remote(const FoundFile& file) { return file.identity == FileIdentity{}; }

/// The record that had this audio and has lost it; of several, the one whose path is most alike.
std::optional<KnownFile> find_former_record(Catalog& catalog, const Reading& reading) {
  std::vector<KnownFile> records = find_by_content(catalog, reading.content());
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

/// The record of the reading's audio, once its path has been vacated.
std::optional<KnownFile> find_record(Catalog& catalog, const Reading& reading) {
  return find_known_file(catalog, reading.file.path).or_else([&] {
    return find_former_record(catalog, reading);
  });
}

bool needs_top_up(Catalog& catalog, FileNumber file) {
  for (const auto& [cue_number, row] : list_tracks_of(catalog, file)) {
    for (const Output* output : outputs_for(catalog.settings())) {
      if (!has_output(catalog, row, *output)) return true;
    }
  }
  return false;
}

std::vector<KnownEntry> entries_of(const Reading& reading) {
  if (reading.found.tracks.size() == 1) return {KnownEntry()};
  std::vector<KnownEntry> entries;
  for (const CueEntry& entry : reading.file.entries) {
    entries.push_back({static_cast<int>(entries.size() + 1), entry.start_seconds});
  }
  return entries;
}

/// Stores the analysed entries of one file that has a record.
class TrackStore {
 public:
  TrackStore(Catalog& catalog, const Reading& reading, const Overrides& overrides, FileNumber file,
             std::string path)
      : catalog_(catalog),
        reading_(reading),
        overrides_(overrides),
        file_(file),
        path_(std::move(path)) {}

  /// The entries take over the tracks of `holder`: this record, or one that it replaces. `kept` is
  /// what a track that needs no new fingerprint counts as.
  Tally store(FileNumber holder, std::size_t Tally::* kept) {
    const std::size_t held = holder != file_ ? list_tracks_of(catalog_, holder).size() : 0;
    if (holder != file_) copy_removals(catalog_, holder, file_);
    const std::vector<KnownEntry> entries = entries_of(reading_);
    const auto predecessors = find_predecessors(entries, known_entries(holder));
    if (reading_.file.named) clear_removals(catalog_, file_);

    Tally tally;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const TrackAnalysis& analysis = reading_.found.tracks[i];
      const std::optional<KnownEntry>& predecessor = predecessors[i];
      if (!analysis) {
        ++tally.skipped;
      } else if (predecessor && predecessor->row != 0) {
        tally += take_over(predecessor->row, entries[i], *analysis, kept);
      } else if (predecessor && !reading_.file.named) {
        move_removal(*predecessor, entries[i]);
        ++tally.left_out;
      } else {
        add(entries[i], *analysis);
        ++tally.added;
      }
    }

    if (holder != file_) {
      const std::size_t left = list_tracks_of(catalog_, holder).size();
      if (left < held) forget_content(catalog_, holder);
      if (left == 0) forget_file(catalog_, holder);
    }
    return tally;
  }

 private:
  /// Those of `holder`, with any track that was uploaded from this path with this audio.
  std::vector<KnownEntry> known_entries(FileNumber holder) {
    std::vector<KnownEntry> known = list_known_entries(catalog_, holder);
    for (const Row row : find_uploads_by_path(catalog_, path_)) {
      if (read_track(catalog_, row).audio_hash != reading_.found.audio.hash) continue;
      known.insert(std::ranges::find(known, 0, &KnownEntry::row), {.row = row});
      break;
    }
    return known;
  }

  /// A cue entry's removal follows it through edits of the sheet.
  void move_removal(const KnownEntry& from, const KnownEntry& to) {
    if (from.cue_number == 0) return;
    forget_removal(catalog_, file_, from);
    add_removal(catalog_, file_, to);
  }

  Track track_of(const KnownEntry& entry, const Analysis& analysis) const {
    Track track = to_track(analysis);
    track.path = path_;
    track.cue_number = entry.cue_number;
    track.start_seconds = entry.start_seconds;
    track.metadata = tags_of(reading_, entry.cue_number);
    return track;
  }

  void add(const KnownEntry& entry, const Analysis& analysis) {
    const Overrides own = for_cue_entry(overrides_, entry.cue_number);
    Track track = track_of(entry, analysis);
    if (!find_by_id(catalog_, own.id)) track.id = own.id;
    add_track(catalog_, std::move(track), analysis.fingerprint, own.values);
  }

  /// Gives the track at `row` this entry.
  Tally take_over(Row row, const KnownEntry& entry, const Analysis& analysis,
                  std::size_t Tally::* kept) {
    forget_removal(catalog_, file_, entry);
    const Track old = read_track(catalog_, row);
    Track track = track_of(entry, analysis);
    if (old.audio_hash != track.audio_hash || old.duration_seconds != track.duration_seconds ||
        old.damaged != track.damaged) {
      replace_track(catalog_, row, std::move(track), analysis.fingerprint);
      return {.updated = 1};
    }
    relink_track(catalog_, row, file_, track.cue_number, track.metadata);
    if (top_up_track(catalog_, row, analysis.fingerprint)) return {.updated = 1, .topped_up = 1};
    Tally tally;
    tally.*kept = 1;
    return tally;
  }

  Catalog& catalog_;
  const Reading& reading_;
  const Overrides& overrides_;
  FileNumber file_;
  std::string path_;
};

Tally retag(Catalog& catalog, const Reading& reading, FileNumber file, std::size_t Tally::* kept) {
  Tally tally;
  for (const auto& [cue_number, row] : list_tracks_of(catalog, file)) {
    const Tags before = read_tags(catalog, row);
    relink_track(catalog, row, file, cue_number, tags_of(reading, cue_number));
    const bool is_retagged = kept == &Tally::unchanged && read_tags(catalog, row) != before;
    ++(is_retagged ? tally.updated : tally.*kept);
  }
  if (tally.usable() == 0) tally.left_out = 1;
  return tally;
}

}  // namespace

Tally& Tally::operator+=(const Tally& other) {
  added += other.added;
  updated += other.updated;
  moved += other.moved;
  unchanged += other.unchanged;
  skipped += other.skipped;
  left_out += other.left_out;
  topped_up += other.topped_up;
  return *this;
}

void vacate_path(Catalog& catalog, const Reading& reading) {
  const std::optional<KnownFile> known = find_known_file(catalog, reading.file.path);
  if (known && (!reading.skip_reason.empty() || known->content_hash != reading.content().hash)) {
    mark_replaced(catalog, known->number);
  }
}

NextStep next_step(Catalog& catalog, const Reading& reading) {
  if (!reading.skip_reason.empty() || !reading.found.tracks.empty()) return NextStep::store;
  const std::optional<KnownFile> known = find_record(catalog, reading);
  if (!known) return NextStep::analyse_new_audio;
  const bool brings_back = reading.file.named && has_removals(catalog, known->number);
  return brings_back || needs_top_up(catalog, known->number) ? NextStep::analyse_known_audio
                                                             : NextStep::store;
}

Tally store_reading(Catalog& catalog, const Reading& reading, const Overrides* overrides) {
  const FoundFile& file = reading.file;
  if (!reading.skip_reason.empty()) {
    add_file(catalog, file.path, file.stamp, {}, reading.skip_reason);
    return {.skipped = 1};
  }

  const std::optional<KnownFile> known = find_record(catalog, reading);
  const bool analysed = !reading.found.tracks.empty();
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
  Tally tally = analysed ? TrackStore(catalog, reading,
                                      overrides != nullptr ? *overrides : Overrides{}, number, path)
                               .store(holder ? holder->number : number, kept)
                         : retag(catalog, reading, number, kept);
  if (overrides != nullptr && differs_from_stored(catalog, number, *overrides)) {
    store_overrides(catalog, number, *overrides);
    tally.updated += std::exchange(tally.unchanged, 0);
  }

  return tally;
}

bool has_left(const KnownFile& known) { return known.replaced || is_gone(known.path); }

bool is_same_file(const KnownFile& known, const FoundFile& file) {
  if (known.replaced || is_remote(file)) return false;
  const std::optional<FoundFile> there = find_file(known.path);
  return there && there->identity == file.identity;
}

}  // namespace akin
