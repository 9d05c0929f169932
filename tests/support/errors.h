#pragma once

#include <gmock/gmock.h>

#include <string>

#include "common/core/error.h"

namespace akin::testing {

/// Matches a callable that throws an `Error` of `kind` with `text` in its message.
inline auto Fails(Error::Kind kind, const std::string& text = "") {
  using namespace ::testing;
  return Throws<Error>(
      AllOf(Property(&Error::kind, kind), Property(&Error::what, HasSubstr(text))));
}

}  // namespace akin::testing
