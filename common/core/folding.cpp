#include "common/core/folding.h"

#include <unicode/normalizer2.h>

#include "common/core/error.h"
#include "common/core/text.h"

namespace akin {

std::string folded(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  if (const auto* folding = icu::Normalizer2::getNFKCCasefoldInstance(status)) {
    folding->normalizeUTF8(0, to_utf8(trim(text)), sink, nullptr, status);
  }
  if (U_FAILURE(status)) {
    throw Error(Error::Kind::internal, std::string("cannot fold text: ") + u_errorName(status));
  }
  return result;
}

}  // namespace akin
