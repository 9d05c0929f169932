#include "server/service/parsed_size.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include "common/core/error.h"

namespace akin {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::io::CodedInputStream;
using Wire = google::protobuf::internal::WireFormatLite;

/// Between what a short string and a small message take.
constexpr std::size_t bytes_per_field = 64;

/// No request holds a message of its own type, so the depth is bounded.
std::size_t count_fields(const Descriptor& type, CodedInputStream& input) {
  std::size_t count = 0;
  for (std::uint32_t tag = input.ReadTag(); tag != 0; tag = input.ReadTag(), ++count) {
    const auto* field = type.FindFieldByNumber(Wire::GetTagFieldNumber(tag));
    const Wire::WireType form = Wire::GetTagWireType(tag);
    if (field != nullptr && field->message_type() != nullptr &&
        form == Wire::WIRETYPE_LENGTH_DELIMITED) {
      const CodedInputStream::Limit outer = input.ReadLengthAndPushLimit();
      count += count_fields(*field->message_type(), input);
      check_parsed(input.CheckEntireMessageConsumedAndPopLimit(outer));
    } else {
      check_parsed(form != Wire::WIRETYPE_START_GROUP && Wire::SkipField(&input, tag));
    }
  }
  return count;
}

}  // namespace

void check_parsed(bool succeeded) {
  if (!succeeded) throw Error(Error::Kind::invalid_argument, "the request is malformed");
}

std::size_t parsed_size(const Descriptor& type, google::protobuf::io::ZeroCopyInputStream& wire) {
  CodedInputStream input(&wire);
  const std::size_t fields = count_fields(type, input);
  return input.CurrentPosition() + fields * bytes_per_field;
}

}  // namespace akin
