#include "common/catalog/indexing_notice.h"

#include <fcntl.h>

namespace akin {

// The notice is a shared lock on the catalogue's folder.

IndexingNotice::IndexingNotice(const Catalog& catalog) : folder_(catalog.folder(), O_RDONLY) {
  const struct flock shared{.l_type = F_RDLCK};
  ::fcntl(folder_.number(), F_OFD_SETLK, &shared);
}

bool is_being_indexed(const Catalog& catalog) {
  const Descriptor folder(::open(catalog.folder().c_str(), O_RDONLY | O_CLOEXEC));
  struct flock obstacle{.l_type = F_WRLCK};
  return ::fcntl(folder.number(), F_OFD_GETLK, &obstacle) == 0 && obstacle.l_type != F_UNLCK;
}

}  // namespace akin
