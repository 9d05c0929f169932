#include "common/fingerprint/analysis_blocks.h"

namespace akin {
namespace {

void add_summary(BlockWriter& writer, const AudioSummary& audio) {
  writer.add_value("hash", audio.hash);
  writer.add_value("head_hash", audio.head_hash);
  writer.add_value("duration_seconds", audio.duration_seconds);
  writer.add("tags", encode(audio.tags));
}

AudioSummary read_summary(const BlockReader& reader) {
  return {reader.value<std::uint64_t>("hash"), reader.value<std::uint64_t>("head_hash"),
          reader.value<double>("duration_seconds"), decode_tags(reader.bytes("tags"))};
}

Bytes encode_track(const TrackAnalysis& track) {
  if (track) return encode(*track);
  BlockWriter writer;
  writer.add("reason", track.error());
  return std::move(writer).finish();
}

TrackAnalysis decode_track(ByteView bytes) {
  const BlockReader reader(bytes);
  if (reader.contains("reason")) return std::unexpected(reader.text("reason"));
  return decode_analysis(bytes);
}

Fingerprint read_fingerprint(const BlockReader& reader) {
  Fingerprint fingerprint;
  for (const Output* output : all_outputs()) {
    if (reader.contains(output->key()))
      fingerprint[output] = reader.array<std::byte>(output->key());
  }
  return fingerprint;
}

}  // namespace

void add_settings(BlockWriter& writer, const AnalysisSettings& settings) {
  writer.add_value("kind", settings.kind);
  if (settings.excerpt) writer.add_value("excerpt", *settings.excerpt);
  if (settings.network) writer.add("manifest", settings.network->manifest().json);
}

AnalysisSettings read_settings(const BlockReader& reader,
                               const std::filesystem::path& weights_file) {
  AnalysisSettings settings{.kind = reader.enumerator("kind", FingerprintKind::classic)};
  if (reader.contains("excerpt")) settings.excerpt = reader.value<Excerpt>("excerpt");
  if (reader.contains("manifest"))
    settings.network.emplace(parse_manifest(reader.text("manifest")), weights_file);
  return settings;
}

Bytes encode(const Tags& tags) {
  BlockWriter writer;
  for (const auto& [name, value] : tags) writer.add(name, value);
  return std::move(writer).finish();
}

Tags decode_tags(ByteView bytes) {
  const BlockReader reader(bytes);
  Tags tags;
  for (const auto& block : reader.blocks()) tags.emplace(block.name, reader.text(block.name));
  return tags;
}

void add_cue_entries(BlockWriter& writer, const CueEntries& entries) {
  for (const CueEntry& entry : entries) {
    BlockWriter blocks;
    blocks.add_value("start_seconds", entry.start_seconds);
    blocks.add("tags", encode(entry.tags));
    writer.add("cue_entry", std::move(blocks).finish());
  }
}

CueEntries read_cue_entries(const BlockReader& reader) {
  CueEntries entries;
  for (const auto& [name, data] : reader.blocks()) {
    if (name != "cue_entry") continue;
    const BlockReader entry(data);
    entries.push_back({entry.value<double>("start_seconds"), decode_tags(entry.bytes("tags"))});
  }
  return entries;
}

Bytes encode(const Analysis& analysis) {
  BlockWriter writer;
  add_summary(writer, analysis.audio);
  writer.add("codec", analysis.audio.codec);
  writer.add_value("bit_rate", analysis.audio.bit_rate);
  writer.add_value("start_seconds", analysis.audio.start_seconds);
  writer.add_value("damaged", analysis.audio.damaged);
  writer.add_value("tempo_bpm", analysis.tempo_bpm);
  writer.add("key", analysis.key);
  writer.add("beat_times", analysis.beat_times);
  for (const auto& [output, value] : analysis.fingerprint) writer.add(output->key(), value);
  return std::move(writer).finish();
}

Analysis decode_analysis(ByteView bytes) {
  const BlockReader reader(bytes);
  return Analysis{
      .audio = {read_summary(reader), reader.text("codec"), reader.value<std::int64_t>("bit_rate"),
                reader.value<double>("start_seconds"), reader.value<std::uint8_t>("damaged") != 0},
      .tempo_bpm = reader.value<float>("tempo_bpm"),
      .key = reader.text("key"),
      .beat_times = reader.array<double>("beat_times"),
      .fingerprint = read_fingerprint(reader)};
}

Bytes encode(const FileAnalysis& file) {
  BlockWriter writer;
  add_summary(writer, file.audio);
  add_cue_entries(writer, file.audio.embedded_entries);
  for (const TrackAnalysis& track : file.tracks) writer.add("part", encode_track(track));
  return std::move(writer).finish();
}

FileAnalysis decode_file_analysis(ByteView bytes) {
  const BlockReader reader(bytes);
  FileAnalysis file{read_summary(reader)};
  file.audio.embedded_entries = read_cue_entries(reader);
  for (const auto& [name, data] : reader.blocks()) {
    if (name == "part") file.tracks.push_back(decode_track(data));
  }
  return file;
}

}  // namespace akin
