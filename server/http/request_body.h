#pragma once

#include <map>
#include <string>

#include "server/gate/gate.h"

namespace akin {

/// Fills `request` from a POST. The body is JSON, or nothing, or an audio file as it is, which
/// becomes the request's `audio` or its first seed. Query parameters set fields by name, as in
/// `k=5` or `metadata.title=Hello`. Throws `invalid_argument`.
void parse_request(std::string body, const std::multimap<std::string, std::string>& parameters,
                   Message& request, const Gate::ReportSize& report_size);

}  // namespace akin
