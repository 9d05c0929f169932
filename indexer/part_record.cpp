#include "indexer/part_record.h"

namespace akin {
namespace {

void add_given(BlockWriter& writer, const Given& given) {
  writer.add("id", given.id);
  writer.add("values", encode(given.values));
}

Given read_given(const BlockReader& reader) {
  return {.id = reader.text("id"), .values = decode_tags(reader.bytes("values"))};
}

void add_blocks(BlockWriter& writer, const ExtractedFile& extracted) {
  const auto& [file, found, skip_reason] = extracted.reading;
  writer.add("path", file.path);
  writer.add_value("stamp", file.stamp);
  add_given(writer, extracted.given);
  for (const CueEntry& entry : file.entries) {
    BlockWriter blocks;
    blocks.add_value("start_seconds", entry.start_seconds);
    blocks.add("tags", encode(entry.tags));
    writer.add("cue_entry", std::move(blocks).finish());
  }
  if (skip_reason.empty()) {
    writer.add("file", encode(found));
  } else {
    writer.add("skip_reason", skip_reason);
  }
}

void add_blocks(BlockWriter& writer, const LabelledTrack& track) {
  writer.add("path", track.path_label);
  add_given(writer, track.given);
  writer.add("track", encode(track.analysis));
}

void add_blocks(BlockWriter& writer, const SkippedFile& file) {
  writer.add("path", file.path);
  writer.add("failure", file.reason);
}

Reading read_reading(const BlockReader& reader) {
  Reading reading{{.path = reader.text("path"), .stamp = reader.value<FileStamp>("stamp")}};
  for (const auto& [name, data] : reader.blocks()) {
    if (name != "cue_entry") continue;
    const BlockReader entry(data);
    reading.file.entries.push_back(
        {entry.value<double>("start_seconds"), decode_tags(entry.bytes("tags"))});
  }
  if (reader.contains("skip_reason")) {
    reading.skip_reason = reader.text("skip_reason");
    BlockReader::require(!reading.skip_reason.empty(), "skip_reason");
  } else {
    reading.found = decode_file_analysis(reader.bytes("file"));
    const std::size_t parts = std::max<std::size_t>(reading.file.entries.size(), 1);
    BlockReader::require(reading.found.parts.size() == parts, "file");
  }
  return reading;
}

}  // namespace

Bytes encode(const PartRecord& record) {
  BlockWriter writer;
  std::visit([&](const auto& held) { add_blocks(writer, held); }, record);
  return std::move(writer).finish();
}

PartRecord decode_part_record(ByteView bytes) {
  const BlockReader reader(bytes);
  if (reader.contains("failure")) return SkippedFile{reader.text("path"), reader.text("failure")};
  if (!reader.contains("track")) return ExtractedFile{read_reading(reader), read_given(reader)};
  return LabelledTrack{decode_analysis(reader.bytes("track")), read_given(reader),
                       reader.text("path")};
}

}  // namespace akin
