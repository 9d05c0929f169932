#pragma once

#include <string>

#include "common/pretrained/pretrained_network.h"

namespace akin {

/// The network that `--pretrained` names, whose licence it logs. One that akin knows by name is
/// fetched into the user's cache the first time. Any other argument is a folder.
PretrainedNetwork find_network(const std::string& argument);

}  // namespace akin
