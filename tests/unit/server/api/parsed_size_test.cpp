#include "server/api/parsed_size.h"

#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <rapidcheck.h>

#include "akin/v1/search.pb.h"
#include "tests/support/errors.h"

namespace akin::testing {
namespace {

std::size_t size_as_batch(const std::string& wire) {
  google::protobuf::io::ArrayInputStream stream(wire.data(), wire.size());
  return parsed_size(*v1::FindSimilarBatchRequest::descriptor(), stream);
}

TEST(ParsedSize, IsNearWhatNestedEmptyMessagesReallyTake) {
  v1::FindSimilarBatchRequest batch;
  for (int i = 0; i < 1000; ++i) batch.add_requests()->add_seeds();
  const std::size_t size = size_as_batch(batch.SerializeAsString());
  EXPECT_GT(size, batch.SpaceUsedLong() / 2);
  EXPECT_LT(size, batch.SpaceUsedLong() * 2);
}

TEST(ParsedSize, OfAudioIsAboutItsLength) {
  v1::FindSimilarBatchRequest batch;
  batch.add_requests()->add_seeds()->set_audio(std::string(100'000, '\n'));
  EXPECT_NEAR(size_as_batch(batch.SerializeAsString()), 100'000, 500);
}

TEST(ParsedSize, AnyBytesAreMeasuredOrRefused) {
  EXPECT_TRUE(rc::check([](const std::string& wire) {
    try {
      RC_ASSERT(size_as_batch(wire) <= 40 * wire.size());
    } catch (const Error& error) {
      RC_ASSERT(error.kind() == Error::Kind::invalid_argument);
    }
  }));
}

}  // namespace
}  // namespace akin::testing
