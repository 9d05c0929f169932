#include "client/fetch/checkpoint.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/unknown_field_set.h>

#include <functional>
#include <utility>

#include "common/core/error.h"

namespace akin {
namespace {

using google::protobuf::UnknownField;
using google::protobuf::UnknownFieldSet;

// The numbers of fields in TensorFlow's BundleEntryProto, TensorShapeProto and its Dim.
constexpr int shape_field = 2;
constexpr int offset_field = 4;
constexpr int size_field = 5;
constexpr int dimension_field = 2;
constexpr int length_field = 1;

void require(bool valid) {
  if (!valid) throw Error(Error::Kind::corrupt, "the checkpoint is malformed");
}

/// What `read` makes of each field of an encoded message that has this `number` and `type`.
template <typename Read>
auto fields_of(const std::string& message, int number, UnknownField::Type type, Read read) {
  UnknownFieldSet fields;
  require(fields.ParseFromString(message));
  std::vector<std::decay_t<std::invoke_result_t<Read, UnknownField>>> values;
  for (int i = 0; i < fields.field_count(); ++i) {
    const UnknownField& field = fields.field(i);
    if (field.number() == number && field.type() == type)
      values.push_back(std::invoke(read, field));
  }
  return values;
}

std::uint64_t integer_of(const std::string& message, int number) {
  const auto values = fields_of(message, number, UnknownField::TYPE_VARINT, &UnknownField::varint);
  return values.empty() ? 0 : values.back();
}

std::vector<std::string> messages_of(const std::string& message, int number) {
  return fields_of(message, number, UnknownField::TYPE_LENGTH_DELIMITED,
                   &UnknownField::length_delimited);
}

StoredTensor read_tensor(const std::string& entry, std::string_view data) {
  const std::uint64_t offset = integer_of(entry, offset_field);
  const std::uint64_t size = integer_of(entry, size_field);
  require(offset <= data.size() && size <= data.size() - offset);
  StoredTensor tensor{.bytes = std::string(data.substr(offset, size))};
  for (const std::string& shape : messages_of(entry, shape_field)) {
    for (const std::string& dimension : messages_of(shape, dimension_field)) {
      tensor.shape.push_back(integer_of(dimension, length_field));
    }
  }
  return tensor;
}

}  // namespace

// The index is a LevelDB table. Each entry has the lengths of what its name shares with the last
// one, of the rest of the name and of its value, and then those two. Zeros follow the last.
Checkpoint read_checkpoint(std::string_view index, std::string_view data) {
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(index.data()),
                                            index.size());
  const auto read_length = [&] {
    int length = 0;
    require(in.ReadVarintSizeAsInt(&length));
    return length;
  };
  const auto read_bytes = [&](int length) {
    std::string bytes;
    require(in.ReadString(&bytes, length));
    return bytes;
  };

  Checkpoint tensors;
  for (std::string name;;) {
    const int shared = read_length();
    const int rest = read_length();
    const int value = read_length();
    if (value == 0) return tensors;
    name = name.substr(0, shared) + read_bytes(rest);
    const std::string entry = read_bytes(value);
    if (!name.empty()) tensors[name] = read_tensor(entry, data);  // The nameless one is a header.
  }
}

}  // namespace akin
