#include "common/core/percent_encoding.h"

#include <cctype>
#include <format>

namespace akin {

std::string percent_encoded(std::string_view path) {
  std::string encoded;
  for (const unsigned char c : path) {
    const bool is_plain =
        std::isalnum(c) != 0 || std::string_view("/-._~").find(c) != std::string_view::npos;
    encoded += is_plain ? std::string(1, c) : std::format("%{:02X}", c);
  }
  return encoded;
}

}  // namespace akin
