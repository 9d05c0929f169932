#pragma once

#include <functional>
#include <optional>
#include <string>

#include "akin/v1/filter.pb.h"
#include "common/search/variety.h"

// Each throws `invalid_argument`, naming the field.

namespace akin {

RowFilter to_filter(View& view, const v1::Filter& filter);

/// For an answer that is empty: a sentence that names the first of the filter's conditions after
/// which `has_any` finds nothing that passes. Nothing if it finds some after all, or none before
/// any.
std::optional<std::string> blame_condition(View& view, const v1::Filter& filter,
                                           const std::function<bool(const RowFilter&)>& has_any);

/// The stored name of a column. Throws `invalid_argument`, with the nearest name, if no track has
/// it.
std::string require_column(Catalog& catalog, std::string_view field, const std::string& typed);

VarietyRules to_rules(const v1::Variety& variety);

}  // namespace akin
