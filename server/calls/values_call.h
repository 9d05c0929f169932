#pragma once

#include "akin/v1/catalog.pb.h"
#include "server/calls/backend.h"

namespace akin {

/// Each page counts the whole column again, so a long list is best read in few pages.
constexpr int max_values_per_page = 50'000;

v1::ListValuesResponse list_values_call(Backend& backend, const v1::ListValuesRequest& request);

}  // namespace akin
