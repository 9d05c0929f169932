#include "client/options/values.h"

#include "common/core/error.h"
#include "common/core/text.h"

namespace akin {

std::pair<std::string, std::string> split_assignment(const std::string& option,
                                                     const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) {
    throw Error(Error::Kind::invalid_argument,
                option + ": '" + text + "' needs a name, = and a value");
  }
  return {text.substr(0, equals), text.substr(equals + 1)};
}

double to_number(const std::string& option, std::string_view text) {
  const std::optional<double> number = parse_number<double>(text);
  if (!number) {
    throw Error(Error::Kind::invalid_argument,
                option + ": '" + std::string(text) + "' is not a number");
  }
  return *number;
}

}  // namespace akin
