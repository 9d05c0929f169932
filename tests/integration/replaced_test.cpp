// What happens to a catalogue's folder while a server has it open.

#include <csignal>

#include "tests/integration/served.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

class Replaced : public Served {
 protected:
  Replaced() {
    index_songs(3);
    output_of(command({"backup", backup}));
  }

  int served_tracks() const { return client->ask<v1::Status>(v1::GetStatusRequest()).tracks(); }

  fs::path backup = folder / "backup";
};

TEST_F(Replaced, TheServerRefusesWhileTheFolderIsGoneAndThenFollowsTheRestoredOne) {
  serve();
  upload_song(4, "before");
  fs::remove_all(db);

  EXPECT_THAT([&] { upload_song(5, "meanwhile"); },
              Fails(Error::Kind::unavailable, "no catalogue"));
  EXPECT_EQ(http("/health").status, 503);

  fs::copy(backup, db);
  upload_song(6, "after");
  EXPECT_EQ(http("/health").status, 200);
  EXPECT_EQ(similar_to("after").matches_size(), 3);

  server->stop(SIGKILL);
  EXPECT_EQ(similar("after").matches_size(), 3);
  EXPECT_EQ(akin({"check"}).status, 0);
}

TEST_F(Replaced, AWriteGoesToTheFolderThatTookThePlaceOfAMovedOne) {
  serve();
  EXPECT_EQ(served_tracks(), 3);
  fs::rename(db, folder / "moved");
  fs::rename(backup, db);

  upload_song(4, "new");

  server->stop(SIGKILL);
  EXPECT_EQ(track_count(), 4);
}

TEST_F(Replaced, ACatalogueWithOtherSettingsIsRefused) {
  serve();
  fs::remove_all(db);
  index({"--excerpt", "0:5"});

  EXPECT_THAT([&] { upload_song(4, "new"); }, Fails(Error::Kind::unavailable, "other settings"));
  EXPECT_EQ(http("/health").status, 503);
}

TEST_F(Replaced, AServerThatCannotWriteABackupSeesWhatItsOwnerAdds) {
  db = backup;
  set_writable(false);
  serve({"--read-only"}, without_privileges());
  EXPECT_EQ(similar_to("1").matches_size(), 2);

  set_writable(true);
  index_songs(8);
  set_writable(false);

  EXPECT_EQ(served_tracks(), 8);
  EXPECT_EQ(similar_to("1").matches_size(), 7);
  set_writable(true);
}

}  // namespace
}  // namespace akin::testing
