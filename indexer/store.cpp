#include "indexer/store.h"

#include <algorithm>
#include <utility>

#include "common/catalog/track_writes.h"
#include "indexer/given.h"
#include "indexer/predecessors.h"

namespace akin {
namespace {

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

std::vector<KnownPart> parts_of(const Reading& reading) {
  if (reading.found.parts.size() == 1) return {KnownPart()};
  std::vector<KnownPart> parts;
  for (const CueEntry& entry : reading.file.entries) {
    parts.push_back({static_cast<int>(parts.size() + 1), entry.start_seconds});
  }
  return parts;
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
    const std::size_t held = holder != file_ ? list_tracks_of(catalog_, holder).size() : 0;
    if (holder != file_) copy_removals(catalog_, holder, file_);
    const std::vector<KnownPart> parts = parts_of(reading_);
    const auto predecessors = find_predecessors(parts, known_parts(holder));
    if (reading_.file.named) clear_removals(catalog_, file_);

    Tally tally;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto* analysis = std::get_if<Analysis>(&reading_.found.parts[i]);
      const std::optional<KnownPart>& predecessor = predecessors[i];
      if (analysis == nullptr) {
        ++tally.skipped;
      } else if (predecessor && predecessor->row != 0) {
        ++(tally.*(take_over(predecessor->row, parts[i], *analysis) ? kept : &Tally::updated));
      } else if (predecessor && !reading_.file.named) {
        move_removal(*predecessor, parts[i]);
        ++tally.left_out;
      } else {
        add(parts[i], *analysis);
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
  /// Those of `holder`, with any track that was uploaded from this path.
  std::vector<KnownPart> known_parts(FileNumber holder) {
    std::vector<KnownPart> known = list_known_parts(catalog_, holder);
    const auto removals = std::ranges::find(known, 0, &KnownPart::row);
    if (const std::vector<Row> uploaded = find_by_path_label(catalog_, path_); !uploaded.empty()) {
      known.insert(removals, {.row = uploaded.front()});
    }
    return known;
  }

  /// A cue entry's removal follows it through edits of the sheet.
  void move_removal(const KnownPart& from, const KnownPart& to) {
    if (from.part == 0) return;
    forget_removal(catalog_, file_, from);
    add_removal(catalog_, file_, to);
  }

  Track track_of(const KnownPart& part, const Analysis& analysis) const {
    Track track = to_track(analysis);
    track.path = path_;
    track.part = part.part;
    track.start_seconds = part.start_seconds;
    track.metadata = tags_of(reading_, part.part);
    return track;
  }

  void add(const KnownPart& part, const Analysis& analysis) {
    const Given own = for_part(given_, part.part);
    Track track = track_of(part, analysis);
    if (!find_by_id(catalog_, own.id)) track.id = own.id;
    add_track(catalog_, std::move(track), analysis.fingerprint, own.values);
  }

  /// Gives the track at `row` this part. Returns whether its fingerprint could stay.
  bool take_over(Row row, const KnownPart& part, const Analysis& analysis) {
    forget_removal(catalog_, file_, part);
    const Track old = read_track(catalog_, row);
    Track track = track_of(part, analysis);
    if (old.audio_hash == track.audio_hash && old.duration_seconds == track.duration_seconds &&
        old.damaged == track.damaged) {
      relink_track(catalog_, row, file_, track.part, track.metadata);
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
    relink_track(catalog, row, file, part, tags_of(reading, part));
    ++(tally.*kept);
  }
  if (tally.*kept == 0) tally.left_out = 1;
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

bool has_left(const KnownFile& known) { return known.replaced || is_gone(known.path); }

bool is_same_file(const KnownFile& known, const FoundFile& file) {
  if (known.replaced || is_remote(file)) return false;
  const std::optional<FoundFile> there = find_file(known.path);
  return there && there->identity == file.identity;
}

}  // namespace akin
