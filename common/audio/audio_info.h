#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

// What is known of a file's audio, for code that does not decode it.

namespace akin {

/// The rate of the mono signal that all analysis works on.
constexpr int sample_rate_hz = 22050;

// Sound for listening is as on a CD: pairs of 16-bit samples, left and right.
constexpr int stereo_rate_hz = 44100;
constexpr std::size_t stereo_pair_bytes = 4;

constexpr int max_duration_hours = 12;
constexpr int max_channels = 64;

/// A stretch of a file. One that runs past the end slides back to fit; a shorter file is used
/// whole.
struct Excerpt {
  double start_seconds = 0;
  double length_seconds = 0;
  bool operator==(const Excerpt&) const = default;

  /// Where it starts in audio that lasts `seconds`.
  double start_within(double seconds) const {
    return std::max(0.0, std::min(start_seconds, seconds - length_seconds));
  }
};

/// Values by lower-case name, such as "title", "artist", "album", "genre" and "year". All UTF-8.
/// Several values under one name are separated by "; ".
using Tags = std::map<std::string, std::string, std::less<>>;

/// A longer value in a file's tags or a cue sheet is cut to this, unless it is the lyrics.
constexpr std::size_t max_tag_bytes = 1024;

/// Rises whenever tags are read differently, so that scans read every file's tags again.
constexpr std::uint64_t tag_reader_version = 2;

struct CueEntry {
  double start_seconds = 0;
  Tags tags;
  bool operator==(const CueEntry&) const = default;
};

/// What a cue sheet says about one file: at least one entry, and their starts rise.
using CueEntries = std::vector<CueEntry>;

/// What a file's packets tell without being decoded.
struct AudioSummary {
  std::uint64_t hash = 0;       ///< Of the audio packets, so tags and pictures do not change it.
  std::uint64_t head_hash = 0;  ///< Of the first few of them.
  double duration_seconds = 0;  ///< Of the whole file: counted, never taken from a header.
  Tags tags;
  CueEntries embedded_entries;  ///< Of a cue sheet inside the file, if it has one that cuts it.
};

struct AudioInfo : AudioSummary {
  std::string codec;
  std::int64_t bit_rate = 0;  ///< Of the audio packets, in bits a second.
  double start_seconds = 0;   ///< Where in the file the decoded samples begin.
  bool damaged = false;       ///< Some of the file did not decode, or is missing.
};

enum class Extent {
  head,  ///< Only as far as `head_hash` needs. The hash and the duration are of that much.
  whole,
};

}  // namespace akin
