#include "indexer/tables/file_list.h"

#include <gtest/gtest.h>

#include "tests/support/errors.h"
#include "tests/support/folder.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;

TEST(FileList, ShardsHoldEachPathOnceAndInOrder) {
  const TemporaryFolder folder;
  const fs::path list = write_file(folder / "list.txt",
                                   "\xEF\xBB\xBF"
                                   "a, b\r\n\r\n/c\r\nd\r\ne\r\nf");
  const std::vector<fs::path> all = {folder / "a, b", "/c", folder / "d", folder / "e",
                                     folder / "f"};
  for (const std::size_t count : {1, 2, 3, 8}) {
    std::vector<fs::path> joined;
    for (std::size_t index = 0; index < count; ++index) {
      const FileList shard = read_file_list(list, {index, count});
      EXPECT_LE(shard.paths.size(), (all.size() + count - 1) / count);
      joined.append_range(shard.paths);
    }
    EXPECT_EQ(joined, all);
  }
}

TEST(FileList, AShardOfATableHasItsOwnValues) {
  const TemporaryFolder folder;
  write_file(folder / "a.mp3", "a");
  const fs::path second = write_file(folder / "b/b.mp3", "b");
  const fs::path table =
      write_file(folder / "t.CSV", "id;path;Mood\n1;a.mp3;calm\n2;b\\b.mp3;wild\n");
  const FileList shard = read_file_list(table, {1, 2});
  EXPECT_EQ(shard.paths, std::vector{second});
  ASSERT_EQ(shard.table.by_file.size(), 1);
  EXPECT_EQ(shard.table.find(find_file(second)->identity)->values.at("mood"), "wild");
}

TEST(FileList, EveryShardRefusesAFaultAnywhere) {
  const TemporaryFolder folder;
  const auto read = [&](const std::string& rows) {
    return [&, rows] { read_file_list(write_file(folder / "t.csv", "path,id\n" + rows), {0, 3}); };
  };
  EXPECT_THAT(read("a,1\nb,2\nc,2\n"), Fails(Error::Kind::invalid_argument, "line 4: the id '2'"));
  EXPECT_THAT(read("a,1\nb,2\nb,3\n"),
              Fails(Error::Kind::invalid_argument, "line 4: the file 'b'"));
  EXPECT_THAT(read(""), Fails(Error::Kind::invalid_argument, "lists no files"));
  EXPECT_NO_THROW(read("a,1\nb,2\nb,2\n")());
}

}  // namespace
}  // namespace akin::testing
