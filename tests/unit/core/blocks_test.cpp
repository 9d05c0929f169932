#include "common/core/blocks.h"

#include <rapidcheck.h>

#include <map>

#include "tests/support/errors.h"

namespace akin::testing {
namespace {

TEST(Blocks, ReadBackWhateverWasWritten) {
  EXPECT_TRUE(rc::check([](const std::map<std::string, std::vector<int>>& blocks) {
    BlockWriter writer;
    for (const auto& [name, values] : blocks) writer.add(name, values);
    const Bytes bytes = std::move(writer).finish();
    const BlockReader reader(bytes);
    RC_ASSERT(reader.blocks().size() == blocks.size());
    for (const auto& [name, values] : blocks) RC_ASSERT(reader.array<int>(name) == values);
  }));
}

TEST(Blocks, RefuseEveryTruncation) {
  BlockWriter writer;
  writer.add_value("answer", 42.0);
  const Bytes bytes = std::move(writer).finish();
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT([&] { BlockReader(ByteView(bytes).first(size)).value<double>("answer"); },
                Fails(Error::Kind::corrupt));
  }
}

TEST(Blocks, RefuseABlockOfTheWrongSize) {
  BlockWriter writer;
  writer.add("three", std::string("abc"));
  const Bytes bytes = std::move(writer).finish();
  EXPECT_THAT([&] { BlockReader(bytes).array<float>("three"); },
              Fails(Error::Kind::corrupt, "three"));
}

}  // namespace
}  // namespace akin::testing
