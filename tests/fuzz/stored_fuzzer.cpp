// Blocks, fingerprints, models, worker messages and part files. What decodes is then used as a
// query uses it.

#include <cmath>

#include "common/core/mapped_file.h"
#include "common/fingerprint/analysis_blocks.h"
#include "common/fingerprint/melody_output.h"
#include "common/fingerprint/peaks_output.h"
#include "common/fingerprint/pooled_output.h"
#include "common/fingerprint/survey.h"
#include "common/match/recording.h"
#include "common/match/refiner.h"
#include "common/match/version.h"
#include "common/model/model.h"
#include "common/workers/job.h"
#include "indexer/bulk/part_record.h"
#include "tests/fuzz/target.h"
#include "tests/support/folder.h"
#include "tests/support/songs.h"

namespace akin::fuzz {
namespace {

void parse_blocks(ByteView bytes) {
  const BlockReader reader(bytes);
  BlockWriter writer;
  for (const auto& [name, data] : reader.blocks()) writer.add(name, data);
  expect(std::ranges::equal(std::move(writer).finish(), bytes), "blocks are written as read");
}

void parse_pooled(const Model& model, ByteView bytes) {
  const Pooled pooled = decode_pooled(bytes);
  const Embeddings embeddings = model.embed({&pooled, 1});
  for (const float value : embeddings.vectors.values()) {
    expect(std::isfinite(value), "a vector is finite");
  }
}

void parse_harmony(const Harmony& other, ByteView bytes) {
  const Harmony harmony = decode_harmony(bytes);
  Refiner(harmony).refine(other);
  Refiner(other).refine(harmony);
}

const std::filesystem::path& part_path() {
  static const testing::TemporaryFolder folder;
  static const std::filesystem::path path = folder / "0.part";
  return path;
}

void parse_part(ByteView bytes) {
  PartReader part(testing::write_file(part_path(), as_text(bytes)));
  const std::size_t records = std::ranges::distance(part.records());
  expect(records == part.size(), "a part has as many records as it says");
}

Bytes part_with(const PartRecord& record) {
  PartWriter part(part_path(), {});
  part.add(record);
  part.finish();
  return bytes_of(read_whole_file(part_path()));
}

/// A real model is too large to mutate well.
Bytes tiny_model() {
  BlockWriter block;
  block.add("means", std::vector<float>{6, 7});
  block.add("gains", std::vector<float>{1, 2});
  BlockWriter scaling;
  scaling.add("tempo", std::move(block).finish());
  const Bytes scales = std::move(scaling).finish();
  const Bytes fitted = Model::fit(FingerprintKind::standard, {}).encode();
  const BlockReader real(fitted);
  BlockWriter model;
  for (const auto& [name, data] : real.blocks()) {
    if (name == "scaling") {
      model.add(name, scales);
    } else if (name == "projection" || name == "references") {
      model.add(name, to_half(std::vector<float>{1, 0, 0.6F, 0.8F}));
    } else {
      model.add(name, data);
    }
  }
  return std::move(model).finish();
}

}  // namespace

std::vector<Target> make_targets() {
  const Analysis song = testing::analysis_of(testing::song(1, 8));
  const Pooled pooled = *pooled_in(song.fingerprint);
  const Harmony harmony = *harmony_in(song.fingerprint);
  const Model model = Model::fit(FingerprintKind::standard, {});
  const Job job{std::filesystem::path("/a.flac"), {.excerpt = Excerpt{1, 2}}, {0, 9}, Extent::head};
  FileAnalysis answer;
  answer.audio.tags["title"] = "A";
  answer.tracks = {song, std::unexpected("the audio is silent")};
  const Overrides overrides{.id = "7", .values = {{"mood", "calm"}}};
  return {
      {parse_blocks, {encode(job)}},
      {[=](ByteView bytes) { parse_pooled(model, bytes); }, {encode(pooled)}},
      {[=](ByteView bytes) { parse_harmony(harmony, bytes); }, {encode(harmony)}},
      {[=](ByteView bytes) { match_both_ways({harmony, decode_melody(bytes)}, {harmony}); },
       {song.fingerprint.at(&melody_output)}},
      {[=](ByteView bytes) { Model::decode(bytes).embed({&pooled, 1}); }, {tiny_model()}},
      {[=](ByteView bytes) {
         shared_recording({harmony, decode_constellation(bytes)},
                          {harmony, constellation_in(song.fingerprint)});
       },
       {song.fingerprint.at(&peaks_output)}},
      {decode_survey, {encode(Survey{1, {{3, 100}}, {*music_in(song.fingerprint)}})}},
      {decode_job, {encode(job), encode(Job{ByteView()})}},
      {[](ByteView bytes) { decode_file_analysis(decode_answer(bytes)); },
       {encode_answer(encode(answer))}},
      {[](ByteView bytes) { decode_part_record(bytes, {}); },
       {encode(PartRecord(UploadedTrack{song, overrides, "a.flac"})),
        encode(PartRecord(ExtractedFile{
            {.file = {.path = "/a.flac", .entries = {{0}, {9}}}, .found = answer}, overrides}))}},
      {parse_part, {part_with(SkippedFile{"/a.flac", "it cannot be read"})}},
  };
}

}  // namespace akin::fuzz
