#pragma once

#include <string>
#include <vector>

#include "common/catalog/catalog.h"

namespace akin {

struct CheckReport {
  std::size_t tracks = 0;
  std::vector<std::string> problems;  ///< A sentence for each. Empty if the catalogue is sound.
};

/// Reads all of the database, every fingerprint, the model and the index files. It changes
/// nothing, opens no audio file, and lets writers carry on.
CheckReport check(Catalog& catalog);

/// The same without the index files, which can be made again. Needs a `ReadTransaction`.
std::vector<std::string> check_stored_data(Catalog& catalog);

}  // namespace akin
