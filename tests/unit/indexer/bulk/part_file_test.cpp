#include "indexer/bulk/part_file.h"

#include <gtest/gtest.h>

#include "common/catalog/conditions.h"
#include "common/catalog/fingerprints.h"
#include "common/fingerprint/harmony_output.h"
#include "common/fingerprint/pooled_output.h"
#include "indexer/bulk/merge.h"
#include "tests/support/errors.h"
#include "tests/support/folder.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;

class PartFile : public ::testing::Test {
 protected:
  UploadedTrack track(int number) const {
    UploadedTrack made{analysis, {.id = std::to_string(number), .values = {{"mood", "calm"}}}};
    made.analysis.audio.hash = number;
    return made;
  }

  fs::path write(const std::string& name, int first, int count,
                 const AnalysisSettings& settings = {}) const {
    PartWriter writer(folder / name, settings);
    for (int number = first; number < first + count; ++number) writer.add(track(number));
    writer.finish();
    return folder / name;
  }

  Tally merge_all(const std::vector<fs::path>& parts) const { return merge(db, parts); }

  const Analysis analysis = analysis_of(song(1, 2));
  TemporaryFolder folder;
  fs::path db = folder / "db";
};

TEST_F(PartFile, CarriesTracksWithNoFileIntoACatalogue) {
  EXPECT_EQ(merge_all({write("a.part", 1, 3)}).added, 3);
  Catalog catalog(db);
  const Row row = find_by_id(catalog, "2").value();
  const Track stored = read_track(catalog, row);
  EXPECT_TRUE(stored.is_upload);
  EXPECT_EQ(stored.key, analysis.key);
  EXPECT_EQ(read_harmony(catalog, row), harmony_in(analysis.fingerprint).value());
  EXPECT_EQ(read_pooled(catalog, {&row, 1}).at(0), pooled_in(analysis.fingerprint).value());
  EXPECT_EQ(find_by_condition(catalog, HasValue{"mood", {"Calm"}}).size(), 3);
}

TEST_F(PartFile, MergingAgainAddsOnlyWhatIsNew) {
  merge_all({write("a.part", 1, 3)});
  write("b.part", 3, 2);
  const Tally again = merge_all({folder.path()});
  EXPECT_EQ(again.added, 1);
  EXPECT_EQ(again.unchanged, 4);
  Catalog catalog(db);
  EXPECT_EQ(count_tracks(catalog), 4);
}

TEST_F(PartFile, RefusesAFingerprintThatDoesNotFitItsSettings) {
  const fs::path part = write("a.part", 1, 1, {.kind = FingerprintKind::classic});
  EXPECT_THAT([&] { merge_all({part}); }, Fails(Error::Kind::corrupt, "malformed record"));
}

TEST_F(PartFile, AppearsOnlyWhenFinished) {
  {
    PartWriter writer(folder / "a.part", {});
    writer.add(track(1));
    EXPECT_FALSE(fs::exists(folder / "a.part"));
  }
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST_F(PartFile, TwoWritersAtOnceLeaveOneWholePart) {
  PartWriter slow(folder / "a.part", {});
  slow.add(track(1));
  write("a.part", 1, 2);
  slow.add(track(2));
  slow.finish();
  EXPECT_EQ(merge_all({folder.path()}).added, 2);
}

TEST_F(PartFile, IsRefusedBeforeAnyWriteWhereverItIsCut) {
  const fs::path good = write("good.part", 1, 1);
  const std::string whole = read_file(write("a.part", 2, 2));
  for (std::size_t size = 0; size < whole.size(); size += size + 50 < whole.size() ? 41 : 1) {
    const fs::path cut = write_file(folder / "cut.part", whole.substr(0, size));
    EXPECT_THAT([&] { merge_all({good, cut}); },
                Fails(Error::Kind::corrupt, "cut.part is cut short"));
  }
  EXPECT_FALSE(fs::exists(db));
}

TEST_F(PartFile, AnyChangedByteIsFound) {
  const std::string whole = read_file(write("a.part", 1, 2));
  for (std::size_t at = 0; at < whole.size(); at += at < 150 || at + 80 > whole.size() ? 1 : 53) {
    std::string changed = whole;
    changed[at] ^= 0x10;
    const fs::path bad = write_file(folder / "bad.part", changed);
    EXPECT_THROW(PartReader(bad).verify(), Error) << at;
  }
}

TEST_F(PartFile, NothingOfADamagedPartIsStored) {
  std::string bytes = read_file(write("b.part", 3, 3));
  bytes[bytes.size() - 100] ^= 1;
  const std::vector parts = {write("a.part", 1, 2), write_file(folder / "b.part", bytes)};
  EXPECT_THAT([&] { merge_all(parts); }, Fails(Error::Kind::corrupt, "b.part is damaged"));
  Catalog catalog(db);
  EXPECT_EQ(count_tracks(catalog), 2);
}

TEST_F(PartFile, JoinedPartsAndOtherFilesAreRefused) {
  const std::string one = read_file(write("a.part", 1, 1));
  EXPECT_THAT([&] { merge_all({write_file(folder / "two.part", one + one)}); },
              Fails(Error::Kind::corrupt, "is damaged"));
  EXPECT_THAT([&] { merge_all({write_file(folder / "tracks.csv", "path,id\na.mp3,1\n")}); },
              Fails(Error::Kind::corrupt, "is not a part"));
}

TEST_F(PartFile, OtherSettingsAreRefused) {
  const fs::path whole = write("whole.part", 1, 1);
  const fs::path excerpt = write("excerpt.part", 2, 1, {.excerpt = Excerpt{0, 30}});
  EXPECT_THAT([&] { merge_all({whole, excerpt}); }, Fails(Error::Kind::conflict, "excerpt 0:30"));
  EXPECT_FALSE(fs::exists(db));
  merge_all({excerpt});
  EXPECT_THAT([&] { merge_all({whole}); }, Fails(Error::Kind::conflict, "but the catalogue"));
}

}  // namespace
}  // namespace akin::testing
