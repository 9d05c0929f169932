#pragma once

#include <algorithm>
#include <filesystem>
#include <format>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/core/error.h"
#include "common/core/mapped_file.h"
#include "common/dsp/linear_algebra.h"
#include "common/fingerprint/analysis_blocks.h"
#include "common/fingerprint/melody_output.h"
#include "common/fingerprint/peaks_output.h"
#include "common/match/recording.h"
#include "common/match/version.h"
#include "common/worker_program/analyse.h"
#include "indexer/tables/csv.h"

// The labelled tracks that match_eval reads, and a catalogue of them that is searched exactly.

namespace akin::eval {

struct Track {
  std::filesystem::path path;
  std::filesystem::path source;  ///< The file that it was made from, if any.
  std::map<std::string, std::string> fields;
  Music music;

  std::string field(const std::string& name) const {
    return fields.contains(name) ? fields.at(name) : "";
  }
  double number(const std::string& name) const { return std::stod(field(name)); }
};

using Tracks = std::vector<Track>;

inline const Track& source_of(const Track& track, const Tracks& tracks) {
  const auto found = std::ranges::find(tracks, track.source, &Track::path);
  if (found == tracks.end())
    throw Error(Error::Kind::not_found, "no track is " + track.source.string());
  return *found;
}

struct Library {
  std::filesystem::path data_folder;
  std::filesystem::path sets_folder;
  std::filesystem::path cache_folder;

  Tracks data(const std::string& name, const std::optional<Excerpt>& excerpt = {}) const {
    return read(data_folder / name, excerpt);
  }

  Tracks made(const std::string& name, const std::optional<Excerpt>& excerpt = {}) const {
    return read(sets_folder / name, excerpt);
  }

  Tracks read(const std::filesystem::path& folder, const std::optional<Excerpt>& excerpt) const {
    const CsvTable table = read_csv(folder / "metadata.csv", "path");
    Tracks tracks;
    for (const CsvRow& row : table.rows) {
      Track& track = tracks.emplace_back();
      for (std::size_t i = 0; i < row.cells.size(); ++i)
        track.fields[table.columns[i]] = row.cells[i];
      track.path = canonical(folder / track.field("path"));
      if (!track.field("source").empty()) track.source = canonical(folder / track.field("source"));
      track.music = music_of(track.path, excerpt);
    }
    return tracks;
  }

  Music music_of(const std::filesystem::path& path, const std::optional<Excerpt>& excerpt) const {
    std::string name = path.string();
    std::ranges::replace(name, '/', '_');
    if (excerpt) name += std::format("@{}+{}", excerpt->start_seconds, excerpt->length_seconds);
    const std::filesystem::path cached = cache_folder / name;
    if (!exists(cached)) {
      const Bytes bytes = encode(analyse(file_input(path), {.excerpt = excerpt}));
      create_directories(cache_folder);
      std::ofstream(cached, std::ios::binary)
          .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    }
    return music_in(decode_analysis(MappedFile(cached).bytes()).fingerprint).value();
  }
};

struct Answer {
  const Track* track;
  VersionMatch match;
};

class Catalogue {
 public:
  explicit Catalogue(Tracks tracks) : tracks_(std::move(tracks)) {
    for (std::size_t track = 0; track < tracks_.size(); ++track) {
      const IndexedPassages passages = passages_to_index(tracks_[track].music);
      vectors_.append(as_floats(passages.vectors).values());
      for (const std::uint32_t place_code : passages.place_codes) {
        entries_.push_back({.place_code = place_code, .track = static_cast<std::int64_t>(track)});
      }
    }
  }

  const Tracks& tracks() const { return tracks_; }

  /// Best first.
  std::vector<Answer> versions(const Track& seed) const {
    VersionMatcher matcher(seed.music);
    std::vector<Answer> answers;
    for (const Candidate& candidate :
         vote(matcher.queries(), search(matcher.queries(), seed), version_depth)) {
      const Track& track = tracks_[candidate.track];
      answers.push_back({&track, matcher.match(track.music)});
    }
    std::ranges::stable_sort(answers, std::greater(),
                             [](const Answer& answer) { return answer.match.score; });
    return answers;
  }

  std::vector<const Track*> copies(const Track& seed) const {
    const PassageQueries queries = copy_queries(seed.music);
    std::vector<const Track*> copies;
    for (const Candidate& candidate : vote(queries, search(queries, seed), copy_depth)) {
      const Track& track = tracks_[candidate.track];
      if (same_recording(seed.music.harmony, track.music.harmony)) copies.push_back(&track);
    }
    return copies;
  }

 private:
  static Matrix as_floats(const Table<std::int8_t>& vectors) {
    return {{vectors.values().begin(), vectors.values().end()}, vectors.columns()};
  }

  /// The nearest vectors to each query, other than the seed's own.
  std::vector<PassageHit> search(const PassageQueries& queries, const Track& seed) const {
    const std::int64_t own = std::ranges::find(tracks_, seed.path, &Track::path) - tracks_.begin();
    const Matrix products = row_products(as_floats(queries.vectors), vectors_);
    std::vector<PassageHit> hits;
    for (std::uint32_t query = 0; query < products.rows(); ++query) {
      std::vector<PassageHit> nearest;
      float floor = 0;
      for (std::size_t i = 0; i < entries_.size(); ++i) {
        if (products(query, i) <= floor || entries_[i].track == own) continue;
        nearest.insert(std::ranges::upper_bound(nearest, products(query, i), std::greater(),
                                                &PassageHit::similarity),
                       {query, entries_[i].place_code, entries_[i].track, products(query, i)});
        if (nearest.size() > hits_per_query) nearest.pop_back();
        if (nearest.size() == hits_per_query) floor = nearest.back().similarity;
      }
      hits.append_range(nearest);
    }
    return hits;
  }

  Tracks tracks_;
  Matrix vectors_{0, passage_dimensions};
  std::vector<PassageHit> entries_;  // The label and track of each vector.
};

}  // namespace akin::eval
