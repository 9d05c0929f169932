#pragma once

#include <cstdio>
#include <filesystem>
#include <generator>
#include <memory>
#include <optional>
#include <variant>

#include "common/core/staged_file.h"
#include "indexer/ingest/reading.h"
#include "indexer/tables/metadata_table.h"

// Part files carry analyses from `extract` to `merge`. See docs/formats.md. A program can also
// fill one with tracks of its own:
//
//   PartWriter part("0.part", AnalysisSettings{});
//   part.add(UploadedTrack{.analysis = analysis, .overrides = {.id = "7"}});
//   part.finish();

namespace akin {

/// A file that was analysed, or found to hold no usable audio.
struct ExtractedFile {
  Reading reading;
  Overrides overrides;
};

/// A track with no file, as AddTrack makes. Its analysis needs a fingerprint, `audio.hash` and
/// `audio.duration_seconds`; the tempo, key and tags are optional.
struct UploadedTrack {
  Analysis analysis;
  Overrides overrides;
  std::string upload_path;
};

/// A `SkippedFile` is one of which nothing lasting was learned.
using PartRecord = std::variant<ExtractedFile, UploadedTrack, SkippedFile>;

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Writes beside `path`, under a name of its own, so several writers may try the same part. Every
/// call throws if it cannot write. It leaves nothing behind unless the part is finished.
class PartWriter {
 public:
  /// `inputs_hash` stands for whatever the part is made from.
  PartWriter(std::filesystem::path path, const AnalysisSettings& settings,
             std::uint64_t inputs_hash = 0);

  void add(const PartRecord& record);

  /// Puts the part at its path, whole and on disk, in place of any that was there.
  void finish();

 private:
  void write(ByteView bytes);
  void write_frame(ByteView frame);

  std::filesystem::path path_;
  StagedFile staged_;
  OpenFile file_;
  std::uint64_t records_ = 0;
  std::uint64_t hash_ = 0;
};

/// Holds one record at a time. Every call throws `corrupt`, naming the file, if it meets damage.
class PartReader {
 public:
  /// Reads only the two ends, which show a file that is cut short or is not a part. Throws
  /// `conflict` for one from another version of the format or the analysis.
  explicit PartReader(std::filesystem::path path);

  const AnalysisSettings& settings() const { return settings_; }
  std::uint64_t inputs_hash() const { return inputs_hash_; }
  std::size_t size() const { return size_; }

  /// Those of the network in its settings, which it carries so that `merge` needs nothing else.
  Bytes read_weights();

  /// Checks every byte against the part's hash.
  void verify();

  /// From the first. A record whose fingerprint does not fit the part's settings is damage.
  std::generator<PartRecord> records();

 private:
  void start();
  /// Each record's bytes, valid until the next. It checks the hash after the last.
  std::generator<ByteView> frames();
  void read_frame();
  void read(std::span<std::byte> out);
  Error damage(std::string_view problem) const;

  std::filesystem::path path_;
  OpenFile file_;
  AnalysisSettings settings_;
  std::uint64_t inputs_hash_ = 0;
  std::size_t size_ = 0;
  std::uint64_t expected_hash_ = 0;

  Bytes frame_;

  std::uint64_t hash_ = 0;
};

}  // namespace akin
