#pragma once

#include "client/context.h"
#include "client/network.h"

namespace akin {

/// See `Network::serve`.
void serve(const Context& context, const ServeOptions& options);

}  // namespace akin
