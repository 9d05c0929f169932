#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/core/mapped_file.h"
#include "common/features/harmony/music.h"
#include "common/features/landmarks/constellation.h"
#include "common/features/pooled/pooled.h"
#include "common/fingerprint/analysis.h"

namespace akin::bench {

/// What synthetic tracks are modelled on: a file that `sample_music` wrote.
struct RealMusic {
  struct Song {
    std::string path;
    Music music;
    Constellation constellation;
  };

  explicit RealMusic(const std::filesystem::path& file) {
    const MappedFile mapped(file);
    const BlockReader stored(mapped.bytes());
    for (const auto& [path, bytes] : stored.blocks()) {
      const BlockReader piece(bytes);
      if (piece.contains("clip")) first_clips.push_back(clips.size());
      for (const auto& [name, data] : piece.blocks()) {
        if (name == "clip") clips.push_back(decode_pooled(data));
        if (name == "harmony")
          songs.push_back({std::string(path),
                           {decode_harmony(data), decode_melody(piece.bytes("melody"))},
                           decode_constellation(piece.bytes("peaks"))});
      }
    }
  }

  std::vector<Pooled> clips;
  std::vector<std::size_t> first_clips;  ///< Of each piece, in `clips`.
  std::vector<Song> songs;
};

}  // namespace akin::bench
