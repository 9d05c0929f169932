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
#include "common/fingerprint/analysis_blocks.h"
#include "common/fingerprint/melody_output.h"
#include "common/worker_program/analyse.h"
#include "indexer/tables/csv.h"

// The labelled tracks that match_eval reads.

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

}  // namespace akin::eval
