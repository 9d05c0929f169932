#pragma once

#include <string>
#include <vector>

#include "common/catalog/fingerprints.h"
#include "common/snapshot/copy_groups.h"

namespace akin {

/// `sample_rows_with`, with one copy of each recording: another would be tested on what the first
/// had taught.
inline std::vector<Row> labelled_sample(Catalog& catalog, const std::string& name,
                                        const std::string& other_name, std::size_t limit) {
  return CopyGroups(list_copy_links(catalog))
      .first_of_each(sample_rows_with(catalog, name, other_name, limit));
}

}  // namespace akin
