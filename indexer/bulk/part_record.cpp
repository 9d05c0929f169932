#include "indexer/bulk/part_record.h"

namespace akin {
namespace {

void add_overrides(BlockWriter& writer, const Overrides& overrides) {
  writer.add("id", overrides.id);
  writer.add("values", encode(overrides.values));
}

Overrides read_overrides(const BlockReader& reader) {
  return {.id = reader.text("id"), .values = decode_tags(reader.bytes("values"))};
}

void add_blocks(BlockWriter& writer, const ExtractedFile& extracted) {
  const auto& [file, found, skip_reason] = extracted.reading;
  writer.add("path", file.path);
  writer.add_value("stamp", file.stamp);
  add_overrides(writer, extracted.overrides);
  add_cue_entries(writer, file.entries);
  if (skip_reason.empty()) {
    writer.add("file", encode(found));
  } else {
    writer.add("skip_reason", skip_reason);
  }
}

void add_blocks(BlockWriter& writer, const UploadedTrack& track) {
  writer.add("path", track.upload_path);
  add_overrides(writer, track.overrides);
  writer.add("track", encode(track.analysis));
}

void add_blocks(BlockWriter& writer, const SkippedFile& file) {
  writer.add("path", file.path);
  writer.add("failure", file.reason);
}

void verify(const Analysis& analysis, const AnalysisSettings& settings) {
  BlockReader::require(!analysis.fingerprint.empty(), "fingerprint");
  for (const auto& [output, value] : analysis.fingerprint) output->verify(value, settings);
}

Reading read_reading(const BlockReader& reader, const AnalysisSettings& settings) {
  Reading reading{{.path = reader.text("path"), .stamp = reader.value<FileStamp>("stamp")}};
  reading.file.entries = read_cue_entries(reader);
  if (reader.contains("skip_reason")) {
    reading.skip_reason = reader.text("skip_reason");
    BlockReader::require(!reading.skip_reason.empty(), "skip_reason");
  } else {
    reading.found = decode_file_analysis(reader.bytes("file"));
    const std::size_t tracks = std::max<std::size_t>(reading.file.entries.size(), 1);
    BlockReader::require(reading.found.tracks.size() == tracks, "file");
    for (const TrackAnalysis& track : reading.found.tracks) {
      if (track) verify(*track, settings);
    }
  }
  return reading;
}

}  // namespace

Bytes encode(const PartRecord& record) {
  BlockWriter writer;
  std::visit([&](const auto& held) { add_blocks(writer, held); }, record);
  return std::move(writer).finish();
}

PartRecord decode_part_record(ByteView bytes, const AnalysisSettings& settings) {
  const BlockReader reader(bytes);
  if (reader.contains("failure")) return SkippedFile{reader.text("path"), reader.text("failure")};
  if (!reader.contains("track")) {
    return ExtractedFile{read_reading(reader, settings), read_overrides(reader)};
  }
  UploadedTrack track{decode_analysis(reader.bytes("track")), read_overrides(reader),
                      reader.text("path")};
  verify(track.analysis, settings);
  return track;
}

}  // namespace akin
