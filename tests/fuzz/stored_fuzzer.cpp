// Blocks, fingerprints, models and worker messages. What decodes is then used as a query uses it.

#include <cmath>

#include "common/match/refiner.h"
#include "common/model/model.h"
#include "indexer/job.h"
#include "tests/fuzz/target.h"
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
  const Fingerprint fingerprint = song.fingerprint;
  const Model model = Model::fit(FingerprintKind::standard, {});
  const Job job{std::filesystem::path("/a.flac"), {.excerpt = Excerpt{1, 2}}, {0, 9}, Extent::head};
  const FileAnalysis answer{{.tags = {{"title", "A"}}}, {song, "the audio is silent"}};
  return {
      {parse_blocks, {encode(job)}},
      {[=](ByteView bytes) { parse_pooled(model, bytes); }, {encode(fingerprint.pooled)}},
      {[=](ByteView bytes) { parse_harmony(fingerprint.harmony, bytes); },
       {encode(fingerprint.harmony)}},
      {[=](ByteView bytes) {
         Model::decode(bytes).embed({&fingerprint.pooled, 1});
       },
       {tiny_model()}},
      {decode_job, {encode(job), encode(Job{ByteView()})}},
      {decode_answer, {encode(answer)}},
  };
}

}  // namespace akin::fuzz
