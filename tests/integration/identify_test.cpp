#include <ranges>
#include "common/dsp/kernels.h"
#include "tests/integration/served.h"

namespace akin::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// They all have one tempo and one drum machine.
Signal piece(unsigned number) {
  return play({.seed = number, .bars = 24},
              {.timbre = static_cast<Timbre>(number % 4), .drum_machine = true});
}

std::vector<std::string> names_in(const v1::IdentifyResponse& response) {
  std::vector<std::string> names;
  for (const v1::Play& play : response.plays())
    names.push_back(std::filesystem::path(play.track().path()).stem());
  return names;
}

class Identify : public Served {
 protected:
  void SetUp() override {
    for (unsigned number = 1; number <= 6; ++number)
      write_wav(music / (std::to_string(number) + ".wav"), {piece(number)});
    index();
  }

  v1::IdentifyResponse heard_in(const Signal& signal) const {
    return ask<v1::IdentifyResponse>({"identify", write_wav(folder / "heard.wav", {signal})});
  }
};

TEST_F(Identify, NamesAndPlacesASnippetUnderOtherMusicAndNoise) {
  Signal snippet = cut(piece(2), 11.3, 5);
  add_scaled(snippet, cut(song(9), 2, 5), 0.4F);
  mix_into(snippet, noise(5, 1, 0.02F));
  const v1::IdentifyResponse response = heard_in(snippet);
  ASSERT_THAT(names_in(response), ElementsAre("2"));
  EXPECT_NEAR(response.plays(0).track_start_seconds() - response.plays(0).start_seconds(), 11.3,
              0.1);
  EXPECT_EQ(response.plays(0).tempo_ratio(), 1);
}

TEST_F(Identify, ListsEveryPlayInOrderWithRepeatsAndChangesOfSpeed) {
  const auto file = folder / "mix.wav";
  const Signal mix = joined(
      {cut(piece(2), 5, 20), cut(piece(9), 0, 12), cut(piece(4), 0, 15), cut(piece(2), 5, 20)});
  const auto faster = convert(music / "5.wav", folder / "faster.wav",
                              {"-af", "asetrate=23400,aresample=22050", "-t", "30"});
  convert(write_wav(folder / "start.wav", {mix}), file,
          {"-i", faster, "-filter_complex", "concat=v=0:a=1"});

  const auto response = ask<v1::IdentifyResponse>({"identify", file});
  ASSERT_THAT(names_in(response), ElementsAre("2", "4", "2", "5"));
  for (const auto [i, seconds] : std::views::enumerate(std::array{0, 32, 47, 67}))
    EXPECT_NEAR(response.plays(i).start_seconds(), seconds, 1.5);
  EXPECT_NEAR(response.plays(3).tempo_ratio(), 1.061, 0.003);
  EXPECT_NEAR(response.plays(3).semitones(), 1.03, 0.05);
}

TEST_F(Identify, NamesNoCoverAndNoSilenceAndSaysSo) {
  EXPECT_THAT(heard_in(silence(20)).plays(), IsEmpty());
  EXPECT_THAT(heard_in(play({.seed = 2, .bars = 24},
                            {.timbre = Timbre::plucked, .tempo_bpm = 100, .drum_machine = true}))
                  .plays(),
              IsEmpty());
  EXPECT_THAT(akin({"identify", folder / "heard.wav"}).out, HasSubstr("no track"));
}

TEST_F(Identify, TakesFoldersAndStandardInputAndGoesOnPastABadFile) {
  write_file(music / "0.mp3", "not audio");
  const Outcome outcome = akin({"identify", music, "--csv"});
  EXPECT_EQ(lines_of(outcome.out).size(), 7);
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("0.mp3"));

  Arguments piped = {"sh", "-c", R"(cat "$0" | "$@")", music / "6.wav"};
  piped.append_range(command({"identify", "-", "--json"}));
  EXPECT_THAT(names_in(from_json<v1::IdentifyResponse>(output_of(piped))), ElementsAre("6"));
}

TEST_F(Identify, SeesEachWriteToAServerAtOnce) {
  serve();
  v1::AddTrackRequest added;
  added.set_id("new");
  added.set_audio(read_file(write_wav(folder / "new.wav", {piece(9)})));
  v1::IdentifyRequest request;
  request.set_audio(added.audio());
  EXPECT_THAT(client->ask<v1::IdentifyResponse>(request).plays(), IsEmpty());
  client->ask<v1::Track>(added);
  EXPECT_EQ(client->ask<v1::IdentifyResponse>(request).plays().at(0).track().id(), "new");
  output_of(command({"remove", "new"}));
  EXPECT_THAT(client->ask<v1::IdentifyResponse>(request).plays(), IsEmpty());
}

TEST_F(Identify, IsRefusedWhileItsIndexIsOffAndRebuildsALostOne) {
  output_of(command({"refit", "--landmark-index", "off"}));
  EXPECT_FALSE(ask<v1::Status>({"status"}).landmark_index());
  EXPECT_THAT(akin({"identify", music / "1.wav"}).err, HasSubstr("--landmark-index on"));
  output_of(command({"refit", "--landmark-index", "on"}));
  for (const auto& entry : std::filesystem::directory_iterator(db)) {
    if (entry.path().extension() == ".landmarks") std::filesystem::resize_file(entry, 100);
  }
  EXPECT_THAT(names_in(heard_in(cut(piece(1), 3, 6))), ElementsAre("1"));
}

}  // namespace
}  // namespace akin::testing
