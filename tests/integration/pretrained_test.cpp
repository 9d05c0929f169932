
#include "common/dsp/statistics.h"
#include "common/pretrained/pretrained_network.h"
#include "tests/integration/served.h"
#include "tests/support/networks.h"

namespace akin::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Not;
using ::testing::Pair;

class Pretrained : public Served {
 protected:
  void SetUp() override {
    if (!can_run_networks()) GTEST_SKIP() << "built without ONNX Runtime";
  }

  /// Adds a song that has loud hiss, under the title "hiss".
  void write_hissing_song() const {
    Signal signal = song(20);
    mix_into(signal, row_differences(Matrix(noise(10, 1, 0.3F), 1), 1).values());
    write_wav(music / "hiss.wav", {signal});
  }

  std::string first_for(const Arguments& arguments) const {
    return fs::path(ask<v1::FindSimilarResponse>(arguments).matches(0).track().path()).stem();
  }

  void expect_refusal(const Arguments& arguments, const std::string& text) const {
    const Outcome outcome = akin(arguments);
    EXPECT_NE(outcome.status, 0) << text;
    EXPECT_THAT(outcome.err, HasSubstr(text));
  }

  const fs::path network = write_network(folder / "network");
  const Arguments with_network = {"--pretrained", network};
};

TEST_F(Pretrained, IsRememberedAndNeedsItsFolderNoMore) {
  index_songs(6, with_network);
  fs::remove_all(network);
  write_hissing_song();
  index();
  const auto status = ask<v1::Status>({"status"});
  EXPECT_EQ(status.pretrained().name(), "tiny");
  EXPECT_TRUE(status.tracks_lacking().empty());

  output_of(command({"backup", folder / "copy"}));
  fs::remove_all(db);
  db = folder / "copy";
  EXPECT_EQ(akin({"check"}).status, 0);
  EXPECT_EQ(output_of(command({"similar", music / "1.wav"})), output_of(command({"similar", "1"})));
}

TEST_F(Pretrained, FindsTracksByWordsAndDescribesThem) {
  write_hissing_song();
  index_songs(6, with_network);
  EXPECT_EQ(first_for({"similar", "text:Very bright music"}), "hiss");
  EXPECT_NE(first_for({"similar", "text:low"}), "hiss");
  EXPECT_EQ(first_for({"similar", "text:high", "--where", "heard_pitch=high"}), "hiss");
  EXPECT_NE(first_for({"similar", "text:high", "--where", "heard_pitch=low"}), "hiss");
  const auto avoiding =
      ask<v1::FindSimilarResponse>({"similar", "text:high", "--avoid", "text:high"});
  EXPECT_LT(avoiding.matches(0).score(),
            ask<v1::FindSimilarResponse>({"similar", "text:high"}).matches(0).score());
  EXPECT_THAT(output_of(command({"playlist", "text:low", "--to", "text:high"})),
              HasSubstr("hiss.wav"));
  EXPECT_THAT(output_of(command({"tracks", "hiss"})), HasSubstr("high"));
  expect_refusal({"similar", "text:low tuba"},
                 "'tuba'. The network 'tiny' knows: high, low, very bright");
  expect_refusal({"versions", "text:low"}, "no versions");

  output_of(command({"update", "1", "heard_pitch=mine"}));
  index({music / "1.wav"});
  EXPECT_EQ(first_for({"similar", "2", "--where", "heard_pitch=mine"}), "1");
}

TEST_F(Pretrained, TopsUpACatalogueUnderARunningServer) {
  index_songs(6);
  serve();
  upload_song(7, "early");
  expect_refusal({"similar", "text:low"}, "--pretrained recommended");

  EXPECT_THAT(index(with_network), HasSubstr("licence is CC0-1.0"));
  EXPECT_TRUE(upload_song(8, "late").attributes().contains("heard_pitch"));
  const auto status = ask<v1::Status>({"status"});
  EXPECT_THAT(status.tracks_lacking(), ElementsAre(Pair("pretrained", 1)));
  EXPECT_EQ(similar_to("early").matches(0).track().id(), "3");  // It has the same instrument.
  const auto request = from_json<v1::FindSimilarRequest>(R"({"seeds": [{"text": "low"}]})");
  EXPECT_EQ(client->ask<v1::FindSimilarResponse>(request).matches_size(), 8);
  EXPECT_EQ(akin({"check"}).status, 0);
}

TEST_F(Pretrained, TravelsInParts) {
  index_songs(4, with_network);
  const std::string indexed = output_of(command({"similar", music / "1.wav", "--json"}));
  output_of(
      command({"extract", music / "songs.csv", "-o", folder / "a.part", "--pretrained", network}));
  output_of(command({"extract", music / "songs.csv", "-o", folder / "plain.part"}));
  fs::remove_all(network);
  fs::remove_all(db);

  output_of(command({"merge", folder / "plain.part"}));
  output_of(command({"merge", folder / "a.part"}));
  EXPECT_EQ(output_of(command({"similar", music / "1.wav", "--json"})), indexed);
  expect_refusal({"merge", folder / "plain.part"}, "with the network 'tiny'");
}

TEST_F(Pretrained, RefusesAnotherByName) {
  index_songs(2, with_network);
  const Outcome outcome =
      akin({"index", music, "--pretrained", write_network(folder / "b", "other")});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              ::testing::ContainsRegex("has the network 'tiny'.*cannot take the network 'other'"));
  expect_refusal({"index", music, "--pretrained", network, "--fingerprint", "classic"},
                 "only with the default");
  expect_refusal({"index", music, "--pretrained", "clap"}, "takes recommended");
}

TEST_F(Pretrained, ThatCannotRunLeavesTheCatalogueAsItWas) {
  index_songs(2);
  const std::string before = read_file(db / "catalog.sqlite");
  const Arguments arguments = {"index", music, "--pretrained", network};
  const auto edit_manifest = [&](std::string_view old, std::string_view replacement) {
    std::string json = read_file(write_network(network) / manifest_name);
    write_file(network / manifest_name, json.replace(json.find(old), old.size(), replacement));
  };

  fs::resize_file(network / weights_name, 100);
  expect_refusal(arguments, "cannot run");
  fs::remove(network / weights_name);
  expect_refusal(arguments, "No such file");
  edit_manifest("{", R"({"weights_hash": "0123456789abcdef",)");
  expect_refusal(arguments, "is not the file that its manifest names");
  edit_manifest(R"("size": 8)", R"("size": 4)");
  expect_refusal(arguments, "'embedding' is not 4 numbers");
  edit_manifest(R"("bands": 8)", R"("bands": 9)");
  expect_refusal(arguments, "cannot run");

  EXPECT_EQ(read_file(db / "catalog.sqlite"), before);
  EXPECT_FALSE(fs::exists(db / weights_name));
}

TEST_F(Pretrained, ThatCannotBeDownloadedMakesNoCatalogue) {
  write_hissing_song();
  // No download gets past a proxy of a kind that does not exist.
  Arguments words = {"env", "https_proxy=none://127.0.0.1",
                     "no_proxy=", "NO_PROXY=", "XDG_CACHE_HOME=" + (folder / "cache").string()};
  words.append_range(command({"index", music, "--pretrained", "recommended"}));
  const Outcome outcome = run(words);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("cannot download"));
  EXPECT_FALSE(fs::exists(db));
}

TEST_F(Pretrained, WeightsThatAreDamagedAreFoundAndCanBeGivenAgain) {
  index_songs(3, with_network);
  fs::resize_file(db / weights_name, 100);
  EXPECT_EQ(akin({"similar", "1"}).status, 0);
  EXPECT_THAT(akin({"check"}).out, HasSubstr("weights are missing or damaged"));
  expect_refusal({"similar", music / "1.wav"}, "missing or damaged");
  expect_refusal({"index", music}, "missing or damaged");
  EXPECT_THAT(index(with_network), Not(HasSubstr("damaged")));
  EXPECT_EQ(akin({"check"}).status, 0);
}

}  // namespace
}  // namespace akin::testing
