#include "server/api/parsed_size.h"

#include <google/protobuf/descriptor.h>
#include <google/protobuf/io/coded_stream.h>

#include "common/core/error.h"

namespace akin {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::io::CodedInputStream;
/// Protobuf's wire types, which are the low three bits of a tag. The rest is the field's number.
enum WireType : std::uint32_t { varint = 0, fixed64 = 1, delimited = 2, fixed32 = 5 };

bool skip_value(CodedInputStream& input, std::uint32_t type) {
  std::uint64_t number = 0;
  int length = 0;
  if (type == varint) return input.ReadVarint64(&number);
  if (type == delimited) return input.ReadVarintSizeAsInt(&length) && input.Skip(length);
  return (type == fixed64 && input.Skip(8)) || (type == fixed32 && input.Skip(4));
}

/// Between what a short string and a small message take.
constexpr std::size_t bytes_per_field = 64;

/// No request holds a message of its own type, so the depth is bounded.
std::size_t count_fields(const Descriptor& type, CodedInputStream& input) {
  std::size_t count = 0;
  for (std::uint32_t tag = input.ReadTag(); tag != 0; tag = input.ReadTag(), ++count) {
    const auto* field = type.FindFieldByNumber(tag >> 3);
    const std::uint32_t form = tag & 7;
    if (field != nullptr && field->message_type() != nullptr && form == delimited) {
      const CodedInputStream::Limit outer = input.ReadLengthAndPushLimit();
      count += count_fields(*field->message_type(), input);
      check_parsed(input.CheckEntireMessageConsumedAndPopLimit(outer));
    } else {
      check_parsed(skip_value(input, form));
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
