#include <gmock/gmock.h>

#include <format>

#include "common/decode/decoder.h"
#include "tests/support/audio_files.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

using namespace std::string_literals;
using ::testing::IsSupersetOf;

std::string little_endian(std::uint32_t value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string id3v2(const Tags& frames) {
  const auto size = [](std::size_t n) { return std::string{0, 0, char(n >> 7), char(n & 127)}; };
  std::string body;
  for (const auto& [name, text] : frames) body += name + size(text.size() + 1) + "\0\0\3"s + text;
  return "ID3\4\0\0"s + size(body.size()) + body;
}

std::string ape(const Tags& items) {
  std::string body;
  for (const auto& [name, text] : items)
    body += little_endian(text.size()) + little_endian(0) + name + '\0' + text;
  return body + "APETAGEX" + little_endian(2000) + little_endian(body.size() + 32) +
         little_endian(items.size()) + std::string(12, '\0');
}

std::string id3v1(std::string title) {
  title.resize(124);
  return "TAG" + title + '\xFF';
}

class FileTags : public ::testing::Test {
 protected:
  std::string encoded(const std::string& extension, Arguments options = {}) const {
    return read_file(convert(source, folder / ("song" + extension), options));
  }

  static AudioInfo read(const std::string& bytes) {
    return decode(memory_input(std::as_bytes(std::span(bytes))), std::nullopt, [](auto) {});
  }

  TemporaryFolder folder;
  std::filesystem::path source = write_wav(folder / "source.wav", {song(1, 2)});
};

TEST_F(FileTags, AreTheSameInEveryContainer) {
  Arguments options;
  for (const char* tag : {"title=Tône", "artist=Ann", "album_artist=Bo", "genre=80s",
                          "date=1999-06-01", "track=03/12"}) {
    options.append_range(Arguments{"-metadata", tag});
  }
  const Tags expected = {{"title", "Tône"}, {"artist", "Ann"}, {"album_artist", "Bo"},
                         {"genre", "80s"},  {"year", "1999"},  {"track_number", "3"}};
  for (const char* extension :
       {".mp3", ".flac", ".ogg", ".opus", ".m4a", ".wv", ".mka", ".wma", ".tta"}) {
    EXPECT_EQ(read(encoded(extension, options)).tags, expected) << extension;
  }
}

TEST_F(FileTags, ComeFromEveryBlockWithAllTheirValues) {
  const std::string bytes =
      id3v2({{"TPE1", "Ann\0Bo"s},
             {"TDOR", "1971"},
             {"TCMP", "1"},
             {"TPOS", "2/2"},
             {"TSRC", "GBAAA7100001"}}) +
      encoded(".mp3", {"-id3v2_version", "0"}) +
      ape({{"Artist", "Old"}, {"Genre", "Pop\0Rock"s}, {"MUSICBRAINZ_TRACKID", "1f"}}) +
      id3v1("Caf\xE9");
  EXPECT_EQ(read(bytes).tags, (Tags{{"artist", "Ann; Bo"},
                                    {"year", "1971"},
                                    {"compilation", "1"},
                                    {"disc_number", "2"},
                                    {"isrc", "GBAAA7100001"},
                                    {"genre", "Pop; Rock"},
                                    {"musicbrainz_recording_id", "1f"},
                                    {"title", "Café"}}));
}

TEST_F(FileTags, AtTheEndNeitherDamageNorChangeTheAudio) {
  const std::string trailer =
      ape({{"Comment", std::string(3000, 'x')}}) + "LYRICSBEGIN000011LYRICS200" + id3v1("Tide");
  for (const char* extension : {".mp3", ".flac", ".aac", ".wv", ".tta", ".ac3", ".ogg", ".wav"}) {
    const std::string plain = encoded(extension);
    const AudioInfo tagged = read(plain + trailer);
    EXPECT_FALSE(tagged.damaged) << extension;
    EXPECT_EQ(tagged.hash, read(plain).hash) << extension;
    EXPECT_THAT(tagged.tags, IsSupersetOf(Tags{{"title", "Tide"}})) << extension;
  }
}

TEST_F(FileTags, AnEmbeddedSheetCountsOnlyIfItFitsTheAudio) {
  const auto entries = [&](const char* second_start) {
    const std::string sheet = std::format(
        "CUESHEET=FILE a.wav WAVE\nTRACK 01 AUDIO\nINDEX 01 00:00:00\nTRACK 02 AUDIO\nINDEX 01 "
        "{}\n",
        second_start);
    return read(encoded(".flac", {"-metadata", sheet})).embedded_entries.size();
  };
  EXPECT_EQ(entries("00:02:00"), 2);
  EXPECT_EQ(entries("03:00:00"), 0);
}

}  // namespace
}  // namespace akin::testing
