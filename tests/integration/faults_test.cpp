#include <unistd.h>

#include <format>

#include "common/catalog/database.h"
#include "common/catalog/track_writes.h"
#include "tests/integration/untidy.h"

namespace akin::testing {
namespace {

using ::testing::AllOf;

class Faults : public Untidy {
 protected:
  std::vector<fs::path> index_files() const {
    std::vector<fs::path> files;
    for (const fs::path& file : fs::directory_iterator(db)) {
      if (file.filename().string().starts_with("base-")) files.push_back(file);
    }
    return files;
  }

  void expect_sound(int tracks) const {
    EXPECT_THAT(akin({"check"}).out, HasSubstr(std::format("ok: {} track", tracks)));
  }
};

class PassingFault : public Faults, public ::testing::WithParamInterface<const char*> {};

TEST_P(PassingFault, StoresNothingStopsNothingAndIsTriedAgain) {
  unsigned number = 0;
  for (const char* name : {"a.wav", "flaky.wav", "z.wav"}) {
    fs::last_write_time(add_song(++number, name),
                        fs::file_time_type::clock::now() - std::chrono::hours(1));
  }
  const Outcome outcome = run(faulty(GetParam(), "flaky", {"index", music, "--jobs", "1"}));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("the next run will try it again"), HasSubstr("2 added")));
  EXPECT_TRUE(skip_reasons().empty());
  EXPECT_THAT(index(), HasSubstr("1 added"));
  EXPECT_FALSE(tracks().at("flaky.wav").damaged());
}

INSTANTIATE_TEST_SUITE_P(All, PassingFault, ::testing::Values("read-error", "crash", "change"));

TEST_F(Faults, AFullDiskLeavesACatalogueThatAnswers) {
  if (run({"unshare", "--map-root-user", "--mount", "true"}).status != 0) {
    GTEST_SKIP() << "a small disk cannot be mounted here";
  }
  index_songs(3);
  for (unsigned n = 4; n <= 12; ++n) add_song(n, std::format("{}.wav", n));
  fs::create_directory(folder / "disk");
  const char* script = R"(
    set -eu; akin=$1 original=$2 music=$3 disk=$4
    mount -t tmpfs -o size=32m none "$disk"
    export AKIN_DB=$disk/db
    for room in 0 40 150 400 1200; do
      "$akin" backup --db "$original" "$AKIN_DB"
      head -c "${room}K" /dev/zero >"$disk/room"
      cat /dev/zero >"$disk/filler" || rm "$disk/room"
      "$akin" index "$music" || echo "failed with $?"
      cat /dev/zero >>"$disk/filler" || true
      "$akin" similar 1 >/dev/null
      "$akin" check >/dev/null
      rm "$disk/filler"
      "$akin" index "$music"
      "$akin" check | grep "ok: 12 tracks"
      rm -r "$AKIN_DB"
    done)";
  const Outcome outcome = run({"unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh",
                               akin_program(), db, music, folder / "disk"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("failed with 1"));
  EXPECT_THAT(outcome.err, HasSubstr("full"));
}

TEST_F(Faults, AFullDiskLeavesEarlierResultsAndNoDebris) {
  if (run({"unshare", "--map-root-user", "--mount", "true"}).status != 0) {
    GTEST_SKIP() << "a small disk cannot be mounted here";
  }
  index_songs(12);
  fs::create_directory(folder / "disk");
  const char* script = R"sh(
    set -eu; akin=$1 original=$2 disk=$3
    mount -t tmpfs -o size=32m none "$disk"
    export AKIN_DB=$disk/db
    "$akin" backup --db "$original" "$AKIN_DB"
    "$akin" export "$disk/export" --sql
    "$akin" remove 12
    cd "$disk"
    state() { find . ! -name filler ! -name '*.lock' | sort; cat export/* db/base-* | cksum; }
    before=$(state)
    head -c 48K /dev/zero >"$disk/room"
    cat /dev/zero >"$disk/filler" || rm "$disk/room"
    for command in "export $disk/export --sql" "backup $disk/copy" refit; do
      if "$akin" $command; then echo "$command succeeded" >&2; exit 1; fi
      [ "$(state)" = "$before" ] || { echo "$command left $(state)" >&2; exit 1; }
    done
    "$akin" check)sh";

  const Outcome outcome = run({"unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh",
                               akin_program(), db, folder / "disk"});

  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

TEST_F(Faults, AFailedWriteLeavesEarlierResultsAndNoDebris) {
  index_songs(4);
  output_of(command({"export", folder / "out/export", "--sql"}));
  output_of(command({"remove", "4"}));
  const auto state = [&] {
    std::map<fs::path, std::string> files;
    for (const fs::path& file : fs::recursive_directory_iterator(folder / "out")) {
      files[file] = fs::is_directory(file) ? "" : read_file(file);
    }
    for (const fs::path& file : index_files()) files[file] = read_file(file);
    return files;
  };
  const auto before = state();

  for (const Arguments& step : std::vector<Arguments>{{"export", folder / "out/export", "--sql"},
                                                      {"backup", folder / "out/copy"},
                                                      {"refit"}}) {
    for (const char* failing : {"2", "4"}) {
      EXPECT_EQ(run(faulty("full", failing, step)).status, 1) << step[0];
      EXPECT_TRUE(state() == before) << step[0] << ' ' << failing;
    }
  }
}

TEST_F(Faults, ASecondWriterWaitsAndSaysForWhomWhileQueriesGoOn) {
  index_songs(3);
  add_song(4, "4.wav");
  Catalog catalog(db);
  std::optional<WriteTransaction> first(catalog);
  remove_track(catalog, find_by_id(catalog, "3").value());
  Process second(command({"index", music}));
  EXPECT_THAT(second.await_log("waiting for process "),
              ::testing::StartsWith(std::to_string(::getpid())));
  EXPECT_EQ(similar("1").matches_size(), 2);
  first.reset();
  EXPECT_EQ(second.wait().status, 0);
  expect_sound(4);
}

TEST_F(Faults, TwoRunsAtOnceStoreEachFileOnce) {
  for (unsigned n = 1; n <= 8; ++n) add_song(n, std::format("{}.wav", n));
  Process other(command({"index", music}));
  index();
  const Outcome outcome = other.wait();
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  expect_sound(8);
}

TEST_F(Faults, DeletedOrDamagedIndexFilesAreFoundAndRebuilt) {
  index_songs(4);
  const std::string expected = akin({"similar", "1"}).out;
  for (const fs::path& file : index_files()) fs::remove(file);
  EXPECT_THAT(akin({"check"}).out, HasSubstr("missing or damaged"));
  EXPECT_EQ(akin({"similar", "1"}).out, expected);
  expect_sound(4);

  fs::resize_file(index_files().at(0), 10);
  EXPECT_EQ(akin({"check"}).status, 1);
  EXPECT_EQ(akin({"check", "--repair"}).status, 0);
}

TEST_F(Faults, CheckNamesWhatIsDamaged) {
  index_songs(3);
  Catalog(db).database().run_script(
      "UPDATE pooled_fingerprints SET blocks = x'00'"
      " WHERE row = (SELECT row FROM tracks WHERE id = '2'); UPDATE model SET id = 'other'");
  EXPECT_THAT(akin({"check"}).out, AllOf(HasSubstr("track '2'"), HasSubstr("the model")));

  std::string pages = read_file(db / database_name);
  write_file(db / database_name, pages.replace(8192, 40'000, 40'000, 'x'));
  const Outcome outcome = akin({"check"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out + outcome.err, HasSubstr("damaged"));
}

TEST_F(Faults, NothingRestsOnADamagedModelUntilItIsRefitted) {
  index_songs(4);
  const std::string expected = akin({"similar", "1"}).out;
  Catalog(db).database().run_script(
      "UPDATE model SET blocks = CAST(substr(blocks, 1, length(blocks) - 1) || x'3e' AS BLOB)");

  EXPECT_THAT(akin({"similar", "1"}).err, HasSubstr("the model is damaged: run `akin refit`"));
  EXPECT_THAT(akin({"backup", folder / "copy"}).err, HasSubstr("made no backup"));
  EXPECT_FALSE(fs::exists(folder / "copy"));

  output_of(command({"refit"}));
  EXPECT_EQ(akin({"similar", "1"}).out, expected);
  expect_sound(4);
}

TEST_F(Faults, ChangedMetadataIsFoundUntilItsTrackIsIndexedAgainOrItIsAccepted) {
  index_songs(3);
  Catalog(db).database().run_script(
      "UPDATE metadata SET value = 'Sing' WHERE value IN ('Song 1', 'Song 2')");
  EXPECT_THAT(akin({"check"}).out, AllOf(HasSubstr("track '1'"), HasSubstr("track '2'")));

  output_of(command({"remove", "1"}));
  output_of(command({"index", music / "1.wav"}));
  EXPECT_THAT(lines_of(akin({"check"}).out), ::testing::ElementsAre(HasSubstr("track '2'")));

  output_of(command({"check", "--accept"}));
  expect_sound(3);
}

TEST_F(Faults, ANamedFileIsReadAgainThoughItsSizeAndTimeAreTheSame) {
  const fs::path file = add_song(1, "1.wav");
  index();
  const fs::file_time_type time = fs::last_write_time(file);
  std::string bytes = read_file(file);
  write_file(file, bytes.replace(100'000, 50'000, 50'000, '\0'));
  fs::last_write_time(file, time);

  EXPECT_EQ(ask<v1::Indexing>({"index", file}).updated(), 1);
  EXPECT_EQ(ask<v1::Indexing>({"index", file}).unchanged(), 1);
}

TEST_F(Faults, AReadOnlyCatalogueAnswersAndRefusesWrites) {
  index_songs(4);
  const std::string expected = akin({"similar", "1"}).out;
  for (const bool has_index_files : {true, false}) {
    if (!has_index_files) fs::remove(index_files().at(0));
    set_writable(false);
    EXPECT_EQ(unprivileged({"similar", "1"}).out, expected);
    EXPECT_EQ(unprivileged({"check"}).status == 0, has_index_files);
    for (const Arguments& write :
         std::vector<Arguments>{{"index", music}, {"remove", "1"}, {"refit"}}) {
      EXPECT_THAT(unprivileged(write).err, HasSubstr("is read-only")) << write[0];
    }
    set_writable(true);
  }
}

TEST_F(Faults, ACatalogueOnANetworkIsReadButNeverWritten) {
  add_song(1, "1.wav");
  const auto remedy = HasSubstr("give --db a folder on a local disk");
  EXPECT_THAT(run(faulty("network", "", {"index", music})).err, remedy);
  EXPECT_FALSE(fs::exists(db));
  index_songs(2);
  EXPECT_THAT(run(faulty("network", "", {"remove", "1"})).err, remedy);
  EXPECT_EQ(run(faulty("network", "", {"similar", "1"})).status, 0);
}

TEST_F(Faults, ABackupOfALiveCatalogueServesReadOnlyWithNoRebuild) {
  index_songs(5);
  Catalog catalog(db);
  catalog.database().run_script("PRAGMA wal_autocheckpoint = 0");
  const auto remove = [&](const char* id) {
    remove_track(catalog, find_by_id(catalog, id).value());
  };
  {
    WriteTransaction transaction(catalog);
    remove("5");
    transaction.commit();  // This is only in the log.
  }
  const std::string expected = akin({"similar", "1", "--json"}).out;
  {
    const WriteTransaction unfinished(catalog);
    remove("4");
    EXPECT_THAT(akin({"backup", folder / "copy"}).err, HasSubstr("copied 4 tracks"));
  }
  EXPECT_THAT(akin({"backup", folder / "copy"}).err, HasSubstr("has a catalogue already"));

  db = folder / "copy";
  set_writable(false);
  const Outcome answer = unprivileged({"similar", "1", "--json"});
  EXPECT_EQ(answer.out, expected);
  EXPECT_EQ(answer.err, "");
  EXPECT_EQ(unprivileged({"check"}).status, 0);
  set_writable(true);
  add_song(6, "6.wav");
  EXPECT_THAT(index(), HasSubstr("1 added"));
  EXPECT_TRUE(fs::exists(db / "catalog.sqlite-wal")) << "a restored copy is an ordinary catalogue";
}

}  // namespace
}  // namespace akin::testing
