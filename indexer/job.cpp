#include "indexer/job.h"

namespace akin {
namespace {

/// An enumerator from the first up to `last`.
template <typename Enum>
Enum read_enum(const BlockReader& reader, std::string_view name, Enum last) {
  const Enum value = reader.value<Enum>(name);
  BlockReader::require(value >= Enum{} && value <= last, name);
  return value;
}

void add_summary(BlockWriter& writer, const AudioSummary& audio) {
  BlockWriter tags;
  for (const auto& [name, value] : audio.tags) tags.add(name, value);
  writer.add_value("hash", audio.hash);
  writer.add_value("head_hash", audio.head_hash);
  writer.add_value("duration_seconds", audio.duration_seconds);
  writer.add("tags", std::move(tags).finish());
}

AudioSummary read_summary(const BlockReader& reader) {
  AudioSummary audio{reader.value<std::uint64_t>("hash"), reader.value<std::uint64_t>("head_hash"),
                     reader.value<double>("duration_seconds")};
  const BlockReader tags(reader.bytes("tags"));
  for (const auto& block : tags.blocks()) audio.tags.emplace(block.name, tags.text(block.name));
  return audio;
}

Bytes encode_part(const PartAnalysis& part) {
  BlockWriter writer;
  if (const auto* reason = std::get_if<std::string>(&part)) {
    writer.add("reason", *reason);
    return std::move(writer).finish();
  }
  const auto& analysis = std::get<Analysis>(part);
  add_summary(writer, analysis.audio);
  writer.add("codec", analysis.audio.codec);
  writer.add_value("bit_rate", analysis.audio.bit_rate);
  writer.add_value("start_seconds", analysis.audio.start_seconds);
  writer.add_value("damaged", analysis.audio.damaged);
  writer.add_value("tempo_bpm", analysis.tempo_bpm);
  writer.add("key", analysis.key);
  writer.add("beat_times", analysis.beat_times);
  writer.add("pooled", encode(analysis.fingerprint.pooled));
  writer.add("harmony", encode(analysis.fingerprint.harmony));
  return std::move(writer).finish();
}

PartAnalysis decode_part(ByteView bytes) {
  const BlockReader reader(bytes);
  if (reader.contains("reason")) return reader.text("reason");
  return Analysis{
      .audio = {read_summary(reader), reader.text("codec"), reader.value<std::int64_t>("bit_rate"),
                reader.value<double>("start_seconds"), reader.value<std::uint8_t>("damaged") != 0},
      .tempo_bpm = reader.value<float>("tempo_bpm"),
      .key = reader.text("key"),
      .beat_times = reader.array<double>("beat_times"),
      .fingerprint = {decode_pooled(reader.bytes("pooled")),
                      decode_harmony(reader.bytes("harmony"))}};
}

}  // namespace

Bytes encode(const Job& job) {
  BlockWriter writer;
  writer.add_value("kind", job.settings.kind);
  if (job.settings.excerpt) writer.add_value("excerpt", *job.settings.excerpt);
  writer.add("starts_seconds", job.starts_seconds);
  writer.add_value("product", job.product);
  if (job.summary_only) writer.add_value("summary_only", *job.summary_only);
  if (const auto* path = std::get_if<std::filesystem::path>(&job.audio)) {
    writer.add("path", path->native());
  } else {
    writer.add("audio", std::get<ByteView>(job.audio));
  }
  return std::move(writer).finish();
}

Job decode_job(ByteView message) {
  const BlockReader reader(message);
  Job job{.settings = {.kind = read_enum(reader, "kind", FingerprintKind::classic)},
          .starts_seconds = reader.array<double>("starts_seconds")};
  if (reader.contains("excerpt")) job.settings.excerpt = reader.value<Excerpt>("excerpt");
  job.product = read_enum(reader, "product", Product::clip);
  if (reader.contains("summary_only")) {
    job.summary_only = read_enum(reader, "summary_only", Extent::whole);
  }
  if (reader.contains("path")) {
    job.audio = reader.text("path");
  } else {
    job.audio = reader.bytes("audio");
  }
  return job;
}

Bytes encode(const FileAnalysis& file) {
  BlockWriter writer;
  add_summary(writer, file.audio);
  for (const PartAnalysis& part : file.parts) writer.add("part", encode_part(part));
  return std::move(writer).finish();
}

Bytes encode(const Error& error) {
  BlockWriter writer;
  writer.add_value("error_kind", error.kind());
  writer.add("error", std::string_view(error.what()));
  return std::move(writer).finish();
}

void throw_if_error(const BlockReader& answer) {
  if (answer.contains("error")) {
    throw Error(read_enum(answer, "error_kind", Error::Kind::internal), answer.text("error"));
  }
}

FileAnalysis decode_answer(ByteView message) {
  const BlockReader reader(message);
  throw_if_error(reader);
  FileAnalysis file{read_summary(reader)};
  for (const auto& [name, data] : reader.blocks()) {
    if (name == "part") file.parts.push_back(decode_part(data));
  }
  return file;
}

}  // namespace akin
