#include "common/model/model.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "common/core/error.h"
#include "common/dsp/kernels.h"
#include "common/dsp/statistics.h"
#include "common/model/block_statistics.h"
#include "common/model/emphasis.h"
#include "common/model/fusion.h"
#include "tests/support/errors.h"
#include "tests/support/pooling.h"
#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

constexpr unsigned styles = 4;

/// Tracks scattered around the centres of `styles` styles, in turn.
std::vector<Pooled> made_up_tracks(FingerprintKind kind, unsigned count, unsigned first_seed = 0) {
  std::vector<Pooled> tracks(count);
  for (unsigned i = 0; i < count; ++i) {
    const Signal style = noise(0.1, i % styles, 0.5F);
    const Signal own = noise(0.1, styles + first_seed + i, 1);
    std::size_t next = 0;
    for (const auto& [name, means, variances] : recipe_of(kind).statistics) {
      std::vector<float> values;
      std::vector<float> differences;
      for (std::size_t j = 0; j < means.size(); ++j, ++next) {
        const float spread = std::sqrt(variances[j]);
        const float value = means[j] + spread * (style[next] + own[next]);
        values.push_back(name == root_power_block ? std::sqrt(std::abs(value)) : value);
        differences.push_back(spread * own[own.size() - 1 - next]);
      }
      tracks[i][name] = {to_half(values), to_half(differences)};
    }
  }
  return tracks;
}

std::size_t nearest_to(const Embeddings& tracks, std::size_t seed) {
  std::vector<std::size_t> others(tracks.offsets.size());
  std::iota(others.begin(), others.end(), 0);
  std::erase(others, seed);
  return std::ranges::max(others, {}, [&](std::size_t row) { return tracks.affinity(seed, row); });
}

class EachKind : public ::testing::TestWithParam<FingerprintKind> {
 protected:
  static std::vector<Pooled> tracks(unsigned count, unsigned first_seed = 0) {
    return made_up_tracks(GetParam(), count, first_seed);
  }

  static Model large_model() { return Model::fit(GetParam(), tracks(120)); }
};

INSTANTIATE_TEST_SUITE_P(Model, EachKind,
                         ::testing::Values(FingerprintKind::standard, FingerprintKind::classic),
                         [](const auto& test) { return test.index == 0 ? "Standard" : "Classic"; });

TEST_P(EachKind, FindsTheStyleOfNewTracksWhateverTheSizeOfTheSample) {
  const std::vector<Pooled> later = tracks(12, 1000);
  for (const unsigned size : {0, 1, 2, 20, 120}) {
    const Embeddings embedded = Model::fit(GetParam(), tracks(size)).embed(later);
    for (std::size_t seed = 0; seed < later.size(); ++seed) {
      EXPECT_EQ(nearest_to(embedded, seed) % styles, seed % styles) << "sample of " << size;
    }
  }
}

TEST_P(EachKind, EmbedsATrackAlikeInAnyBatch) {
  const Model model = large_model();
  const std::vector<Pooled> batch = tracks(300);
  const Embeddings together = model.embed(batch);
  for (const std::size_t row : {0, 255, 256, 299}) {
    const Embeddings alone = model.embed(std::span(batch).subspan(row, 1));
    EXPECT_NEAR(alone.offsets[0], together.offsets[row], 1e-5);
    for (std::size_t i = 0; i < model.dimensions(); ++i) {
      ASSERT_NEAR(alone.vectors(0, i), together.vectors(row, i), 1e-5);
    }
  }
  EXPECT_TRUE(model.embed({}).vectors.empty());
}

/// It makes the last component of `model` outweigh the rest.
Matrix emphasis_on_last(const Model& model) {
  Matrix emphasis(1, model.dimensions());
  emphasis(0, model.dimensions() - 1) = 30;
  return emphasis;
}

TEST_P(EachKind, TakesAnEmphasisAndStillLeadsWithItsMostTellingComponents) {
  const Model plain = large_model();
  const Embeddings before = plain.embed(tracks(120));
  const Model model = plain.with_emphasis(emphasis_on_last(plain), before.vectors);
  const Embeddings after = Model::decode(model.encode()).embed(tracks(120));
  EXPECT_EQ(model.dimensions(), plain.dimensions());
  EXPECT_EQ(after.vectors, model.embed(tracks(120)).vectors);
  EXPECT_EQ(model.without_emphasis().encode(), plain.encode());

  const Embeddings expected = mapped(GetParam(), before, emphasis_map(emphasis_on_last(plain)));
  for (std::size_t track = 1; track < 120; ++track) {
    EXPECT_NEAR(after.affinity(0, track), expected.affinity(0, track), 0.02);
  }
  const std::vector<float> variances = column_variances(after.vectors);
  EXPECT_EQ(variances.front(), std::ranges::max(variances));
  EXPECT_LT(variances.back(), variances[10]);
}

TEST_P(EachKind, CarriesAnEmphasisToAnotherModel) {
  const Model old_model = large_model();
  const std::vector<Pooled> grown = tracks(200);
  const Model new_model = Model::fit(GetParam(), grown);
  Matrix emphasis(1, old_model.dimensions());
  emphasis(0, 1) = 1;
  const Matrix carried =
      translated_emphasis(emphasis, old_model.embed(grown).vectors, new_model.embed(grown).vectors);
  const Matrix was = old_model.embed(tracks(8, 1000)).vectors;
  const Matrix is = new_model.embed(tracks(8, 1000)).vectors;
  const float spread = std::sqrt(column_variances(was)[1]);
  for (std::size_t track = 0; track < was.rows(); ++track) {
    EXPECT_NEAR(dot(carried.row(0), is.row(track)), was(track, 1), spread / 4);
  }
}

TEST_P(EachKind, IsTheSameWhenFittedAgainOrReadBack) {
  const Model model = large_model();
  EXPECT_EQ(large_model().encode(), model.encode());
  const Embeddings before = model.embed(tracks(3));
  const Embeddings after = Model::decode(model.encode()).embed(tracks(3));
  EXPECT_EQ(after.vectors, before.vectors);
  EXPECT_EQ(after.offsets, before.offsets);
}

TEST_P(EachKind, IgnoresABlockOfAnUnknownName) {
  std::vector<Pooled> variants(2, tracks(1)[0]);
  variants[1]["from_the_future"] = variants[0].at("mfcc");
  const Embeddings embedded = large_model().embed(variants);
  EXPECT_NEAR(embedded.affinity(0, 1), embedded.affinity(0, 0), 1e-5);
}

TEST_P(EachKind, RefusesABlockThatIsMissingOrOfAnotherSize) {
  const Model model = large_model();
  std::vector<Pooled> variants(2, tracks(1)[0]);
  variants[0].erase("mfcc");
  variants[1].at("mfcc").values.pop_back();
  for (const Pooled& variant : variants) {
    EXPECT_THAT([&] { model.embed({&variant, 1}); }, Fails(Error::Kind::corrupt, "mfcc"));
  }
}

TEST_P(EachKind, CopesWithASampleOfOneTrackOverAndOver) {
  const Model model = Model::fit(GetParam(), std::vector(120, tracks(1)[0]));
  const Embeddings embedded = Model::decode(model.encode()).embed(tracks(2));
  EXPECT_TRUE(std::isfinite(embedded.affinity(0, 0)));
  EXPECT_TRUE(std::isfinite(embedded.affinity(0, 1)));
}

TEST_P(EachKind, ScoreRisesWithoutTiesBetweenZeroAndOne) {
  const Model model = large_model();
  const int highest_percent = GetParam() == FingerprintKind::classic ? 0 : 150;
  float before = 0;
  for (int percent = -200; percent <= highest_percent; ++percent) {
    const float score = model.score(percent / 100.0F);
    EXPECT_GT(score, before);
    before = score;
  }
  EXPECT_LE(before, 1);
}

TEST(Model, ClassicAffinityIsMinusHalfTheSquaredDistance) {
  const std::vector<Pooled> sample = made_up_tracks(FingerprintKind::classic, 120);
  const Embeddings embedded = Model::fit(FingerprintKind::classic, sample).embed(sample);
  std::vector<float> gap(embedded.vectors.row(0).begin(), embedded.vectors.row(0).end());
  add_scaled(gap, embedded.vectors.row(1), -1);
  EXPECT_NEAR(embedded.affinity(0, 1), -dot(gap, gap) / 2, 1e-5);

  // The values are scaled to a total variance of 1, of which the components keep 95%.
  EXPECT_NEAR(2 * sum(embedded.offsets) / sample.size(), 0.955, 0.005);
}

TEST(Model, GroupsTunesByTheirInstrumentInASmallCatalogue) {
  std::vector<Pooled> catalogue;
  for (const Timbre timbre : {Timbre::plucked, Timbre::organ, Timbre::flute}) {
    for (const unsigned seed : {1, 2}) {
      catalogue.push_back(pooled_of(play({.seed = seed, .bars = 8}, {.timbre = timbre})));
    }
  }
  const Embeddings embedded = Model::fit(FingerprintKind::standard, catalogue).embed(catalogue);
  for (std::size_t seed = 0; seed < catalogue.size(); ++seed) {
    EXPECT_EQ(nearest_to(embedded, seed), seed ^ 1);
  }
}

/// Tracks to which a network has given an embedding and two tags, by which even and odd ones
/// differ.
std::vector<Pooled> heard_tracks(unsigned count, unsigned first_seed = 0) {
  std::vector<Pooled> tracks = made_up_tracks(FingerprintKind::standard, count, first_seed);
  for (unsigned i = 0; i < count; ++i) {
    Signal embedding = noise(0.001, first_seed + i, 0.2F);
    embedding[i % styles] += 1;
    tracks[i][embedding_block] = {to_half(embedding), to_half(noise(0.001, i, 0.1F))};
    tracks[i][tags_block] = {to_half(std::array{0.9F * (i % 2), 0.5F})};
  }
  return tracks;
}

TEST(Model, JoinsANetworkAndStillPlacesTracksThatItHasNotHeard) {
  std::vector<Pooled> later = heard_tracks(12, 1000);
  later[0].erase(embedding_block);
  for (const unsigned size : {1, 2, 20, 120}) {
    const Model model =
        Model::decode(Model::fit(FingerprintKind::standard, heard_tracks(size)).encode());
    const Embeddings embedded = model.embed(later);
    for (std::size_t seed = 0; seed < later.size(); ++seed) {
      EXPECT_EQ(nearest_to(embedded, seed) % styles, seed % styles) << "sample of " << size;
    }
  }
}

TEST(Model, PlacesATagAmongTheTracksThatHaveItEvenAfterLearning) {
  const Model plain = Model::fit(FingerprintKind::standard, heard_tracks(120));
  const Matrix sample = plain.embed(heard_tracks(120)).vectors;
  for (const Model& model : {plain, plain.with_emphasis(emphasis_on_last(plain), sample)}) {
    const Embeddings tag = model.embed_tags(std::array{1.0F, 0.0F});
    const Matrix tracks = model.embed(heard_tracks(12, 1000)).vectors;
    for (std::size_t row = 0; row < tracks.rows(); ++row) {
      EXPECT_EQ(dot(tag.vectors.row(0), tracks.row(row)) > 0, row % 2 == 1);
    }
  }
}

TEST(Model, RefusesDamagedBytes) {
  const Bytes bytes = Model::fit(FingerprintKind::standard, heard_tracks(120)).encode();
  const BlockReader reader(bytes);
  const auto with_block = [&](std::string_view damaged, const auto& damage) {
    BlockWriter writer;
    for (const auto& [name, data] : reader.blocks()) {
      Bytes copy(data.begin(), data.end());
      if (name == damaged) damage(copy);
      writer.add(name, copy);
    }
    return std::move(writer).finish();
  };
  for (const auto& block : reader.blocks()) {
    const auto cut = [](Bytes& data) { data.resize(data.size() - 2); };
    const auto overwrite = [](Bytes& data) { std::ranges::fill(data, std::byte{0xFF}); };
    EXPECT_THROW(Model::decode(with_block(block.name, cut)), Error) << block.name;
    EXPECT_THROW(Model::decode(with_block(block.name, overwrite)), Error) << block.name;
  }
  EXPECT_THROW(Model::decode({}), Error);
}

}  // namespace
}  // namespace akin::testing
