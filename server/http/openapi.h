#pragma once

#include <string>

namespace akin {

/// An OpenAPI 3.1 description of the HTTP calls, as JSON. It is made from proto/akin/v1, with the
/// comments there.
std::string describe_in_openapi();

}  // namespace akin
