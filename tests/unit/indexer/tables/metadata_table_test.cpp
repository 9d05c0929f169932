#include "indexer/tables/metadata_table.h"

#include "tests/support/errors.h"
#include "tests/support/folder.h"

namespace akin::testing {
namespace {

class Metadata : public ::testing::Test {
 protected:
  MetadataTable read(std::string_view text) {
    return read_metadata_table(write_file(folder / "table.csv", text));
  }

  TemporaryFolder folder;
  FileIdentity first = find_file(write_file(folder / "sub/a.mp3", "a"))->identity;
  FileIdentity second = find_file(write_file(folder / "b.mp3", "b"))->identity;
};

TEST_F(Metadata, ReadsATableHoweverItWasSaved) {
  for (const char* text : {
           "path,id,title\nsub/a.mp3,7,\"So, \"\"what\"\"\"\n",
           "\xEF\xBB\xBFPath; ID ;Title;;\r\n;;;;\r\nsub\\a.mp3;7;\"So, \"\"what\"\"\";;\r\n",
           "My music\n\ntitle\tpath\tid\r\"So, \"\"what\"\"\"\t./sub/a.mp3\t7",
       }) {
    const MetadataTable table = read(text);
    ASSERT_EQ(table.by_file.size(), 1) << text;
    EXPECT_EQ(table.find(first)->id, "7");
    EXPECT_EQ(table.find(first)->values, (Tags{{"title", "So, \"what\""}}));
  }
}

TEST_F(Metadata, ReadsFmaAsASpreadsheetSavesIt) {
  const FoundFile file = *find_file(write_file(folder / "000/000002.mp3", "c"));
  const auto saved =
      write_file(folder / "tracks.csv",
                 "\talbum\tartist\ttrack\t\t\r\n\ttitle\tname\tgenre_top\ttitle\t\r\n"
                 "track_id\t\t\t\t\tnotes\r\n2\tA\tB\tC\tD, E\tmine\r\n");
  const MetadataTable table = read_metadata_table(saved, {&file, 1});
  ASSERT_EQ(table.by_file.size(), 1);
  EXPECT_EQ(table.find(file.identity)->values,
            (Tags{{"album", "A"}, {"artist", "B"}, {"genre", "C"}, {"title", "D, E"}}));
}

TEST_F(Metadata, NotesRowsWithNoFile) {
  EXPECT_THAT(read("path\nb.mp3\nelsewhere.mp3\n").lines_without_file, ::testing::ElementsAre(3));
}

TEST_F(Metadata, AQuoteInsideAPlainValueIsText) {
  EXPECT_EQ(read("path,title\nb.mp3,12\" mix\n").find(second)->values.at("title"), "12\" mix");
}

TEST_F(Metadata, NamesTheLineOfWhatIsAmbiguous) {
  const std::pair<const char*, const char*> cases[] = {
      {"path,id,note\nb.mp3,7,\"two\nlines\"\nsub/a.mp3,7\n",
       "line 4: the id '7' is also on line 2"},
      {"path,id\nb.mp3,1\n./b.mp3,2\n", "line 3: the file './b.mp3' is also on line 2"},
      {"path,title\nb.mp3,caf\xE9\n", "line 2: the text is not UTF-8"},
      {"path,title\nb.mp3,So, what\n", "line 2: there are 3 values for 2 columns"},
      {"path,title\nb.mp3,\"open\nsub/a.mp3,x\n", "line 2: a quote is never closed"},
      {"path,title\nb.mp3,\"Heroes\" live\nsub/a.mp3,\"x\"\n",
       "line 2: text follows a closing quote"},
      {"path,Title,title\n", "line 1: there are two columns named 'title'"},
      {"file,title\nb.mp3,x\n", "no 'path' column"},
  };
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { read(bad.first); }, Fails(Error::Kind::invalid_argument, bad.second));
  }
}

}  // namespace
}  // namespace akin::testing
