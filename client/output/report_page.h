#pragma once

#include <string>

#include "akin/v1/compare.pb.h"

namespace akin {

/// A comparison as one HTML file that needs nothing else. It is made to be passed on, so it holds
/// the files' names but not their folders, and none of the tracks' attributes.
std::string report_page(v1::CompareResponse comparison);

}  // namespace akin
