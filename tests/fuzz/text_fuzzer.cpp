// What people and their tools write: tables, cue sheets, names, lyrics, and the container headers
// that akin reads for itself.

#include "client/fetch/musicnn.h"
#include "common/audio/cue_sheet.h"
#include "common/catalog/track_writes.h"
#include "common/core/text.h"
#include "common/decode/container_faults.h"
#include "common/lyrics/shared_words.h"
#include "common/pretrained/words.h"
#include "indexer/tables/file_list.h"
#include "indexer/tables/metadata_table.h"
#include "indexer/tables/pairs_table.h"
#include "tests/fuzz/target.h"
#include "tests/support/folder.h"

namespace akin::fuzz {
namespace {

using testing::write_file;

void expect_text(const Tags& tags) {
  for (const auto& [name, value] : tags)
    expect(is_utf8(name) && is_utf8(value), "values are UTF-8");
}

void parse_table(ByteView bytes) {
  static const testing::TemporaryFolder folder;
  static const std::vector<FoundFile> files = {*find_file(write_file(folder / "000002.mp3", "")),
                                               *find_file(write_file(folder / "a/b.mp3", ""))};
  const auto table = read_metadata_table(write_file(folder / "table.csv", as_text(bytes)), files);
  for (const auto& [file, overrides] : table.by_file) {
    expect(is_utf8(overrides.id), "ids are UTF-8");
    expect_text(overrides.values);
  }
}

void parse_pairs(ByteView bytes) {
  static const testing::TemporaryFolder folder;
  static Catalog catalog = [] {
    Catalog made = Catalog::open_or_create(folder / "db", {});
    for (const char* id : {"1", "two", "é"})
      add_track(made, {.id = id, .path = folder / id, .is_upload = true}, {});
    return made;
  }();
  for (const Judgement& pair :
       read_pairs_table(catalog, write_file(folder / "pairs.csv", as_text(bytes)))) {
    expect(pair.a != pair.b && has_row(catalog, pair.a) && has_row(catalog, pair.b),
           "a pair is of two tracks");
  }
}

void parse_list(const char* name, ByteView bytes) {
  static const testing::TemporaryFolder folder;
  const std::filesystem::path file = write_file(folder / name, as_text(bytes));
  std::vector<std::filesystem::path> paths = read_file_list(file, {0, 2}).paths;
  paths.append_range(read_file_list(file, {1, 2}).paths);
  expect(paths == read_file_list(file, {}).paths, "the shards make up the list");
}

void parse_sheet(ByteView bytes) {
  for (const auto& [name, entries] : parse_cue_sheet(as_text(bytes))) {
    expect(name.find('/') == std::string::npos, "a sheet names no other folder");
    const std::vector<double> cuts = cuts_of(entries);
    expect(std::ranges::adjacent_find(cuts, std::greater_equal()) == cuts.end(), "cuts rise");
    for (const CueEntry& entry : entries) expect_text(entry.tags);
  }
}

void parse_name(ByteView bytes) {
  const std::string shown = printable(as_text(bytes));
  expect(is_utf8(shown) && shown.find_first_of("\n\x1B") == std::string::npos, "names are safe");
}

void parse_lyrics(ByteView bytes) {
  const std::string lyrics = to_utf8(as_text(bytes));
  const SharedWords shared = shared_words(lyrics, lyrics);
  expect(has_words(lyrics) == (shared.vocabulary > 0.99), "lyrics share all their own words");
  for (const SharedPhrase& phrase : shared.phrases)
    expect(is_utf8(phrase.text), "a phrase is UTF-8");
}

void parse_container(ByteView bytes) {
  const Input input = memory_input(bytes);
  without_trailing_tags(input);
  wav_samples_continue(input, 44);
  if (const std::optional<Input> mended = without_repeated_vorbis_headers(input)) {
    Bytes all(mended->size);
    for (std::size_t at = 0; at < all.size();) {
      const std::size_t count = mended->read(at, std::span(all).subspan(at));
      expect(count > 0, "a mended input is as long as it says");
      at += count;
    }
  }
}

void parse_network(ByteView bytes) { weigh_tags(parse_manifest(as_text(bytes)), "calm piano"); }

void parse_search_words(ByteView bytes) {
  static const Manifest manifest = parse_manifest(musicnn_manifest());
  weigh_tags(manifest, to_utf8(as_text(bytes)));
}

}  // namespace

std::vector<Target> make_targets() {
  const std::string page = "OggS" + std::string(22, '\0') + "\1\7\1vorbis";
  return {
      {parse_table,
       {bytes_of("path,id,title\na/b.mp3,7,\"So, \"\"what\"\"\n\"\n000002.mp3,8,x\n"),
        bytes_of("\xEF\xBB\xBFMine\r\n\r\nPath; ID ;Year\r\na\\b.mp3;é;1999\r\n"),
        bytes_of(",album,artist,track,track\n,title,name,genre_top,title\ntrack_id,,,,\n"
                 "2,A,B,C,D\n3,,,,\n")}},
      {parse_sheet,
       {bytes_of(
           "REM GENRE Rock\nREM DATE 1999\nPERFORMER \"A\"\nTITLE \"B\"\nFILE \"c.wav\" WAVE\n"
           "TRACK 01 AUDIO\nTITLE \"D\"\nINDEX 01 00:00:00\n"
           "TRACK 02 AUDIO\nINDEX 00 01:00:00\nINDEX 01 01:02:37\n")}},
      {parse_name, {bytes_of("caf\xE9 \x1B[2J \xC2\x9B é")}},
      {parse_lyrics,
       {bytes_of("[ar:A]\n[00:01.50]One <00:02.00>two, three\r\n[Chorus]\n春の歌を歌う")}},
      {parse_container, {bytes_of(page + page + page), bytes_of(std::string(5000, 'a'))}},
      {parse_network, {bytes_of(std::string(musicnn_manifest()))}},
      {parse_search_words, {bytes_of("calm piano"), bytes_of("Hard rock")}},
      {parse_pairs,
       {bytes_of("a,b,similar\n1,two,yes\né,./1,0\n"), bytes_of("B;A;Similar\r\ntwo;é;FALSE\r\n")}},
      {std::bind_front(parse_list, "list.txt"),
       {bytes_of("\xEF\xBB\xBF"
                 "a.mp3\r\n\r\n/b c/d.flac\re\n")}},
      {std::bind_front(parse_list, "list.csv"), {bytes_of("path,id\na.mp3,1\nb\\c.mp3,2\n,3\n")}},
  };
}

}  // namespace akin::fuzz
