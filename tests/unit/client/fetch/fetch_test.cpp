#include <gmock/gmock.h>

#include "client/fetch/checkpoint.h"
#include "client/fetch/download.h"
#include "tests/support/errors.h"
#include "tests/support/folder.h"

namespace akin::testing {
namespace {

using namespace std::string_literals;

TEST(Download, GivesOnlyTheExpectedBytes) {
  const TemporaryFolder folder;
  const Download file{"file://" + (folder / "a").string(), 3,
                      "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"};
  EXPECT_THAT([&] { download(file); }, Fails(Error::Kind::unavailable, "cannot download"));
  for (const char* wrong : {"ab", "abd", "abcd"}) {
    write_file(folder / "a", wrong);
    EXPECT_THAT([&] { download(file); }, Fails(Error::Kind::corrupt, "wrong checksum"));
  }
  write_file(folder / "a", "abc");
  EXPECT_EQ(download(file), "abc");
  EXPECT_THAT([] { unzip("abc", "a"); }, Fails(Error::Kind::corrupt));
}

TEST(Checkpoint, HasTensorsWhoseNamesShareBeginnings) {
  const std::string index =
      "\0\0\2\x08\1"                             // The header.
      "\0\3\2x/a\x28\2"                          // Two bytes, from the start.
      "\2\1\x0Ay\x12\4\x12\2\x08\3\x20\2\x28\3"  // Three, in one dimension.
      "\0\0\0\0"s;
  const Checkpoint tensors = read_checkpoint(index, "12345");
  EXPECT_EQ(tensors.size(), 2);
  EXPECT_EQ(tensors.at("x/a").bytes, "12");
  EXPECT_EQ(tensors.at("x/y").bytes, "345");
  EXPECT_THAT(tensors.at("x/y").shape, ::testing::ElementsAre(3));
  EXPECT_THAT([&] { read_checkpoint(index, "1234"); }, Fails(Error::Kind::corrupt));
  EXPECT_THAT([&] { read_checkpoint(index.substr(0, 20), "12345"); }, Fails(Error::Kind::corrupt));
}

}  // namespace
}  // namespace akin::testing
