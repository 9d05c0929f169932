#include "indexer/job.h"

namespace akin {

Bytes encode(const Job& job) {
  BlockWriter writer;
  writer.add_value("kind", job.settings.kind);
  if (job.settings.excerpt) writer.add_value("excerpt", *job.settings.excerpt);
  if (const auto* path = std::get_if<std::filesystem::path>(&job.audio)) {
    writer.add("path", path->native());
  } else {
    writer.add("audio", std::get<ByteView>(job.audio));
  }
  return std::move(writer).finish();
}

Job decode_job(ByteView message) {
  const BlockReader reader(message);
  Job job{.settings = {.kind = reader.value<FingerprintKind>("kind")}};
  if (reader.contains("excerpt")) job.settings.excerpt = reader.value<Excerpt>("excerpt");
  if (reader.contains("path")) {
    job.audio = reader.text("path");
  } else {
    job.audio = reader.bytes("audio");
  }
  return job;
}

Bytes encode(const Analysis& analysis) {
  const AudioInfo& audio = analysis.audio;
  BlockWriter tags;
  for (const auto& [name, value] : audio.tags) tags.add(name, value);

  BlockWriter writer;
  writer.add("codec", audio.codec);
  writer.add_value("bit_rate", audio.bit_rate);
  writer.add_value("duration_seconds", audio.duration_seconds);
  writer.add_value("start_seconds", audio.start_seconds);
  writer.add_value("damaged", audio.damaged);
  writer.add_value("hash", audio.hash);
  writer.add("tags", std::move(tags).finish());
  writer.add_value("tempo_bpm", analysis.tempo_bpm);
  writer.add("key", analysis.key);
  writer.add("beat_times", analysis.beat_times);
  writer.add("pooled", encode(analysis.fingerprint.pooled));
  writer.add("harmony", encode(analysis.fingerprint.harmony));
  return std::move(writer).finish();
}

Bytes encode(const Error& error) {
  BlockWriter writer;
  writer.add_value("error_kind", error.kind());
  writer.add("error", std::string_view(error.what()));
  return std::move(writer).finish();
}

Analysis decode_answer(ByteView message) {
  const BlockReader reader(message);
  if (reader.contains("error")) {
    throw Error(reader.value<Error::Kind>("error_kind"), reader.text("error"));
  }
  Analysis analysis{.audio = {.codec = reader.text("codec"),
                              .bit_rate = reader.value<std::int64_t>("bit_rate"),
                              .duration_seconds = reader.value<double>("duration_seconds"),
                              .start_seconds = reader.value<double>("start_seconds"),
                              .damaged = reader.value<std::uint8_t>("damaged") != 0,
                              .hash = reader.value<std::uint64_t>("hash")},
                    .tempo_bpm = reader.value<float>("tempo_bpm"),
                    .key = reader.text("key"),
                    .beat_times = reader.array<double>("beat_times"),
                    .fingerprint = {decode_pooled(reader.bytes("pooled")),
                                    decode_harmony(reader.bytes("harmony"))}};
  const BlockReader tags(reader.bytes("tags"));
  for (const auto& block : tags.blocks()) {
    analysis.audio.tags.emplace(block.name, tags.text(block.name));
  }
  return analysis;
}

}  // namespace akin
