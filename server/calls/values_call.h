#pragma once

#include "akin/v1/catalog.pb.h"
#include "server/calls/backend.h"

namespace akin {

v1::ListValuesResponse list_values_call(Backend& backend, const v1::ListValuesRequest& request);

}  // namespace akin
