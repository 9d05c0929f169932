#include "common/core/folding.h"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "common/core/text.h"

namespace akin {

std::string folded(std::string_view text) {
  const std::string valid = to_utf8(trim(text));
  const std::unique_ptr<void, void (*)(void*)> result(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(valid.c_str())), std::free);
  if (!result) throw std::bad_alloc();
  return static_cast<const char*>(result.get());
}

}  // namespace akin
