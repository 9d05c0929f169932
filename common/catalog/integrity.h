#pragma once

#include <string>
#include <vector>

#include "common/catalog/catalog.h"

namespace akin {

/// Reads every page of the database, and returns a sentence for each way in which it is damaged
/// or its tables disagree. Needs a `ReadTransaction`.
std::vector<std::string> check_database(Catalog& catalog);

}  // namespace akin
