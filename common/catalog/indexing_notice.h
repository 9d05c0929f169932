#pragma once

#include "common/catalog/catalog.h"
#include "common/core/descriptor.h"

namespace akin {

/// While it lives, any process can tell that files are being read into the catalogue. It keeps
/// nobody waiting, and ends with its process.
class IndexingNotice {
 public:
  explicit IndexingNotice(const Catalog& catalog);

 private:
  Descriptor folder_;
};

bool is_being_indexed(const Catalog& catalog);

}  // namespace akin
