
#include <format>
#include <random>

#include "tests/integration/served.h"
#include "tests/support/errors.h"
#include "tests/support/tunes.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Songs on four instruments, which is what they are most alike by, and in two genres that differ
/// only in pace. The first `labelled` say which, and also have a `luck` that cannot be heard.
class Learn : public Served {
 protected:
  static constexpr unsigned songs = 56;
  static constexpr unsigned labelled = 40;

  static bool is_fast(unsigned number) { return number / 4 % 2 == 1; }

  static Signal paced_song(unsigned number) {
    return play({.seed = number, .bars = 3},
                {static_cast<Timbre>(number % 4), static_cast<int>(number % 5),
                 (is_fast(number) ? 128.0 : 108.0) + number % 3});
  }

  void index_paced_songs() const {
    std::mt19937 random(1);
    std::string table = "path,id,artist,genre,luck\n";
    for (unsigned n = 0; n < songs; ++n) {
      write_wav(music / std::format("{}.wav", n), {paced_song(n)});
      const std::string labels = std::format("{},{}", is_fast(n) ? "fast" : "slow", random() % 2);
      table += std::format("{0}.wav,{0},Band {1},{2}\n", n, n / 2, n < labelled ? labels : ",");
    }
    index({"--metadata", write_file(music / "songs.csv", table)});
  }

  /// The share of the top 10 that have the pace of their seed, for files that are not indexed.
  double precision_for_new_audio() const {
    double right = 0;
    for (unsigned n = 104; n < 112; n += 2) {
      const fs::path seed = write_wav(folder / "seed.wav", {paced_song(n)});
      const auto answer = ask<v1::FindSimilarResponse>({"similar", seed, "--no-refine"});
      for (const v1::Match& match : answer.matches()) {
        if (is_fast(std::stoi(match.track().id())) == is_fast(n)) ++right;
      }
    }
    return right / 40;
  }

  v1::Status status() const { return ask<v1::Status>({"status"}); }

  v1::AddJudgementResponse judge(const std::string& json) const {
    return client->ask<v1::AddJudgementResponse>(from_json<v1::AddJudgementRequest>(json));
  }
};

TEST_F(Learn, HelpsNewAudioUntilItIsReset) {
  index_paced_songs();
  const v1::Status plain = status();
  const double before = precision_for_new_audio();
  const auto learning = ask<v1::Learning>({"learn", "--from", "Genre"});
  ASSERT_TRUE(learning.adopted());
  EXPECT_EQ(learning.labelled_tracks(), labelled);
  EXPECT_GT(learning.precision().after(), learning.precision().before());
  EXPECT_GT(precision_for_new_audio(), before + 0.15);
  EXPECT_EQ(status().model_id(), learning.model_id());
  EXPECT_EQ(status().model_dimensions(), plain.model_dimensions());
  EXPECT_THAT(status().learned_from(), ElementsAre("genre"));

  output_of(command({"learn", "--reset"}));
  EXPECT_EQ(to_json(status()), to_json(plain));
}

TEST_F(Learn, SurvivesRefitsEvenWhenTheLabelledTracksHaveGone) {
  index_paced_songs();
  const std::string learned = ask<v1::Learning>({"learn", "--from", "genre"}).model_id();
  index();
  output_of(command({"refit"}));
  EXPECT_EQ(status().model_id(), learned);

  Arguments removal = {"remove"};
  for (unsigned n = 0; n < labelled; ++n) removal.push_back(std::to_string(n));
  output_of(command(removal));
  output_of(command({"refit"}));
  const double carried = precision_for_new_audio();
  output_of(command({"learn", "--reset"}));
  EXPECT_GT(carried, precision_for_new_audio() + 0.05);
}

TEST_F(Learn, IsOwnedUpToByEvalAndLeftOutOfStyles) {
  index_paced_songs();
  const std::string styles = output_of(command({"styles"}));
  output_of(command({"learn", "--from", "genre"}));
  EXPECT_EQ(output_of(command({"styles"})), styles);
  EXPECT_THAT(output_of(command({"eval", "--no-refine"})), HasSubstr("trained on 40 of these"));

  output_of(command({"update", "55", "genre=fast"}));
  const auto evaluation = ask<v1::Evaluation>({"eval", "--no-refine"});
  EXPECT_THAT(evaluation.learned_from(), ElementsAre("genre"));
  EXPECT_EQ(evaluation.trained_tracks(), labelled);
  EXPECT_TRUE(evaluation.has_untrained_genre_precision());
}

TEST_F(Learn, DeclinesLabelsThatCannotBeHeard) {
  index_paced_songs();
  const v1::Status plain = status();
  EXPECT_THAT(output_of(command({"learn", "--from", "luck"})), HasSubstr("Not adopted"));
  EXPECT_EQ(to_json(status()), to_json(plain));
}

TEST_F(Learn, TakesPairsByIdOrPathTogetherWithJudgements) {
  index_paced_songs();
  std::string pairs = "a,b,similar\n";
  for (unsigned a = 0; a < labelled; ++a) {
    for (unsigned b = a + 1; b < labelled; b += 2) {
      pairs += std::format("{},music/{}.wav,{}\n", a, b, is_fast(a) == is_fast(b));
    }
  }
  serve();
  judge(R"({"a": "40", "b": "41", "similar": true})");
  const auto learning =
      ask<v1::Learning>({"learn", "--pairs", write_file(folder / "p.csv", pairs)});
  EXPECT_TRUE(learning.adopted());
  EXPECT_EQ(learning.pairs(), 401);
  EXPECT_THAT(learning.learned_from(), ElementsAre("pairs", "judgements"));
  EXPECT_EQ(similar_to("50").model_id(), learning.model_id());
}

TEST_F(Learn, SaysWhatIsNeededAndChangesNothing) {
  index_songs(4);
  const v1::Status plain = status();
  const auto refusal = [&](const Arguments& arguments) {
    const Outcome outcome = akin(arguments);
    EXPECT_NE(outcome.status, 0);
    return outcome.err;
  };
  const auto with_pairs = [&](const char* table) {
    return refusal({"learn", "--pairs", write_file(folder / "pairs.csv", table)});
  };
  EXPECT_THAT(refusal({"learn", "--from", "genre"}), HasSubstr("20 tracks by 5 artists"));
  EXPECT_THAT(refusal({"learn", "--from", "mood"}), HasSubstr("found 1 value on 4 tracks"));
  EXPECT_THAT(refusal({"learn", "--from", "typo"}), HasSubstr("found 0 values"));
  EXPECT_THAT(refusal({"learn"}), HasSubstr("--from COLUMN"));
  EXPECT_THAT(refusal({"learn", "--reset", "--from", "genre"}), HasSubstr("cannot go with"));
  EXPECT_THAT(with_pairs("a,b,similar\n1,2,1\n"), HasSubstr("found 1 and 0"));
  EXPECT_THAT(with_pairs("a,b,similar\n1,9,1\n"), HasSubstr("no track has the id or path '9'"));
  EXPECT_THAT(with_pairs("a,b,similar\n1,2,maybe\n"), HasSubstr("write 1 or 0"));
  EXPECT_THAT(with_pairs("a,similar\n1,1\n"), HasSubstr("a, b and similar"));
  EXPECT_THAT(refusal({"styles"}), HasSubstr("with 5 songs each"));
  EXPECT_THAT(refusal({"styles", "--by", "lyrics"}), HasSubstr("that have lyrics"));
  EXPECT_THAT(akin({"learn", "--reset"}).err, HasSubstr("nothing had been learned"));
  EXPECT_EQ(to_json(status()), to_json(plain));
  EXPECT_THAT(plain.learned_from(), IsEmpty());
}

TEST_F(Learn, KeepsOneJudgementOfAPairForAsLongAsItsTracks) {
  index_songs(3);
  serve();
  EXPECT_EQ(judge(R"({"a": "1", "b": "2", "similar": true})").judgements(), 1);
  EXPECT_EQ(judge(R"({"a": "2", "b": "1", "similar": false})").judgements(), 1);
  EXPECT_EQ(judge(R"({"a": "2", "b": "3", "similar": true})").judgements(), 2);
  EXPECT_THAT([&] { judge(R"({"a": "1", "b": "9", "similar": true})"); },
              Fails(Error::Kind::not_found, "b: "));
  EXPECT_THAT([&] { judge(R"({"a": "1", "b": "1", "similar": true})"); },
              Fails(Error::Kind::invalid_argument, "b: "));
  EXPECT_THAT([&] { judge(R"({"a": "1", "b": "3"})"); },
              Fails(Error::Kind::invalid_argument, "similar: "));

  upload_song(8, "2");
  EXPECT_THAT(akin({"learn"}).err, HasSubstr("found 1 and 1"));
  EXPECT_EQ(judge(R"({"a": "3", "b": "2", "withdraw": true})").judgements(), 1);
  output_of(command({"remove", "1"}));
  EXPECT_EQ(status().judgements(), 0);
}

}  // namespace
}  // namespace akin::testing
