#pragma once

#include <string>

#include "akin/v1/compare.pb.h"
#include "akin/v1/styles.pb.h"

namespace akin {

/// A comparison as one HTML file that needs nothing else. It is made to be passed on, so it holds
/// the files' names but not their folders, and none of the tracks' attributes.
std::string report_page(v1::CompareResponse comparison);

/// The heat maps of `styles`, likewise in one file.
std::string styles_page(const v1::GetStylesResponse& styles);

}  // namespace akin
