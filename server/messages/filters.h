#pragma once

#include "akin/v1/filter.pb.h"
#include "common/search/variety.h"

// Each throws `invalid_argument`, naming the field.

namespace akin {

RowFilter to_filter(View& view, const v1::Filter& filter);
VarietyRules to_rules(const v1::Variety& variety);

}  // namespace akin
