#pragma once

#include <cstddef>

namespace google::protobuf {
class Descriptor;
namespace io {
class ZeroCopyInputStream;
}
}  // namespace google::protobuf

namespace akin {

/// Throws `invalid_argument` unless a step of parsing a request has succeeded.
void check_parsed(bool succeeded);

/// About how much memory a message of `type` would take once parsed from `wire`. That can be fifty
/// times its own size, if it is a list of empty messages. Throws `invalid_argument` if it is
/// malformed.
std::size_t parsed_size(const google::protobuf::Descriptor& type,
                        google::protobuf::io::ZeroCopyInputStream& wire);

}  // namespace akin
