#include "common/catalog/catalog.h"

#include "common/catalog/checksums.h"
#include "common/catalog/database.h"
#include "common/catalog/fingerprints.h"
#include "common/catalog/learning.h"
#include "common/catalog/names.h"
#include "common/catalog/track_writes.h"
#include "common/fingerprint/harmony_output.h"
#include "common/fingerprint/pooled_output.h"
#include "tests/support/errors.h"
#include "tests/support/folder.h"
#include "tests/support/songs.h"

namespace akin::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Catalogue : public ::testing::Test {
 protected:
  Row add(const Track& track) {
    WriteTransaction transaction(catalog);
    const Row row = add_track(catalog, track, fingerprint);
    transaction.commit();
    return row;
  }

  std::vector<Row> find(std::string_view words) { return find_by_words(catalog, words, 0, 10); }

  TemporaryFolder folder;
  Catalog catalog = Catalog::open_or_create(folder.path(), {.excerpt = Excerpt{10, 20}});
  Fingerprint fingerprint = analysis_of(song(1)).fingerprint;
};

TEST_F(Catalogue, KeepsItsSettingsAndFingerprints) {
  const Row row = add({.id = "a"});
  Catalog reopened = Catalog::open_or_create(folder.path(), {.kind = FingerprintKind::classic});
  EXPECT_EQ(reopened.settings().kind, FingerprintKind::standard);
  EXPECT_EQ(reopened.settings().excerpt, (Excerpt{10, 20}));
  EXPECT_TRUE(read_pooled(reopened, std::vector{row})[0] == pooled_in(fingerprint).value());
  EXPECT_TRUE(read_harmony(reopened, row) == harmony_in(fingerprint).value());
}

TEST_F(Catalogue, StoresANewOutputAndKeepsItsVersionsApart) {
  const Output first{"whistle", 1};
  const Output second{"whistle", 2};
  const Row old = add({.id = "old"});
  fingerprint[&first] = {std::byte{1}};
  const Row recent = add({.id = "recent"});

  EXPECT_THAT(rows_having(catalog, first, {old, recent}), ElementsAre(recent));
  EXPECT_THAT(rows_having(catalog, second, {old, recent}), IsEmpty());
  EXPECT_EQ(count_lacking(catalog, first), 1);
  EXPECT_EQ(count_lacking(catalog, second), 2);

  const Row topped_up = top_up_track(catalog, old, fingerprint).value();
  EXPECT_EQ(find_by_id(catalog, "old"), topped_up);
  EXPECT_EQ(top_up_track(catalog, topped_up, fingerprint), std::nullopt);
  remove_track(catalog, recent);
  EXPECT_EQ(count_lacking(catalog, first), 0);
  EXPECT_EQ(count_lacking(catalog, second), 1);
}

TEST_F(Catalogue, ForgetsWhatWasNotCommitted) {
  const std::int64_t revision = catalog.revision();
  {
    const WriteTransaction transaction(catalog);
    add_track(catalog, {.id = "a"}, fingerprint);
  }
  EXPECT_EQ(count_tracks(catalog), 0);
  EXPECT_EQ(catalog.revision(), revision);
}

TEST_F(Catalogue, NumbersCopiesAndNeverReusesARow) {
  const Row first = add({.audio_hash = 0xAB});
  const Row second = add({.audio_hash = 0xAB});
  EXPECT_EQ(read_track(catalog, first).id, "00000000000000ab");
  EXPECT_EQ(read_track(catalog, second).id, "00000000000000ab-2");
  EXPECT_THAT(sample_rows(catalog, 10), ElementsAre(first));
  remove_track(catalog, second);
  EXPECT_GT(add({.audio_hash = 0xAB}), second);
}

TEST_F(Catalogue, GivenValuesWinOverTagsUntilWithdrawn) {
  const Row row = add({.metadata = {{"title", "Tagged"}}});
  override_metadata(catalog, row, {{"title", "Given"}});
  EXPECT_EQ(read_track(catalog, row).value("title"), "Given");
  override_metadata(catalog, row, {{"title", ""}});
  EXPECT_EQ(read_track(catalog, row).value("title"), "Tagged");
}

TEST_F(Catalogue, FindsWordsHoweverTheyAreTyped) {
  const Row row = add({.metadata = {{"artist", "Björk"}, {"title", "It's Oh So Quiet"}}});
  for (const char* words : {"bjork quiet", "BJÖRK - it's", "qui", "\"oh", "so*"}) {
    EXPECT_THAT(find(words), ElementsAre(row)) << words;
  }
  for (const char* words : {"bjork loud", "quiet OR loud", "text:quiet", "-", ""}) {
    EXPECT_THAT(find(words), IsEmpty()) << words;
  }
}

TEST(CatalogueVersions, AnyOtherIsRefusedByNameAndLeftUntouched) {
  for (const auto& [change, name] :
       {std::pair("PRAGMA user_version = 99", "format version 99"),
        std::pair("UPDATE catalog SET analysis_version = 99", "analysis version 99"),
        std::pair("UPDATE catalog SET analysis_version = 0", "analysis version 0")}) {
    const TemporaryFolder folder;
    Catalog::open_or_create(folder.path(), {}).database().run_script(change);
    const std::string before = read_file(folder / "catalog.sqlite");
    EXPECT_THAT([&] { Catalog::open_or_create(folder.path(), {}); },
                Fails(Error::Kind::conflict, name));
    EXPECT_TRUE(read_file(folder / "catalog.sqlite") == before);
  }
}

TEST_F(Catalogue, AChangeToAnyTableBehindItsBackIsFound) {
  const Row a = add({.id = "a", .tempo_bpm = 120, .metadata = {{"genre", "Pop"}}});
  const Row b = add({.id = "b"});
  {
    WriteTransaction transaction(catalog);
    write_judgement(catalog, {a, b, true});
    transaction.commit();
  }
  const auto failures_after = [&](const char* change) {
    const WriteTransaction undone(catalog);
    catalog.database().run_script(change);
    return verify_checksums(catalog);
  };

  for (const char* change :
       {"UPDATE tracks SET tempo_bpm = 120.5 WHERE id = 'a'", "UPDATE metadata SET value = 'Pip'",
        "DELETE FROM labels", "UPDATE harmony_fingerprints SET blocks = x'' WHERE row = 1"}) {
    EXPECT_THAT(failures_after(change).tracks, ElementsAre(a)) << change;
  }
  EXPECT_THAT(failures_after("UPDATE judgements SET similar = 0").tables,
              ElementsAre("judgements"));
  EXPECT_THAT(failures_after("").tracks, IsEmpty());
  EXPECT_THAT(failures_after("").tables, IsEmpty());
}

TEST_F(Catalogue, AChangedFingerprintIsNeverRead) {
  const Row row = add({.id = "a"});
  catalog.database().run_script(
      "UPDATE pooled_fingerprints SET blocks = CAST(substr(blocks, 1, 99) || 'akin' || "
      "substr(blocks, 104) AS BLOB)");

  EXPECT_THAT([&] { read_pooled(catalog, {&row, 1}); }, Fails(Error::Kind::corrupt, "track 'a'"));
}

}  // namespace
}  // namespace akin::testing
