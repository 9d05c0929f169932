#include "client/output/page_file.h"

#include <filesystem>

#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/staged_file.h"
#include "common/core/text.h"

namespace akin {

void check_page_name(const std::string& file) {
  const std::string extension = ascii_lower(std::filesystem::path(file).extension().native());
  if (extension != ".html" && extension != ".htm") {
    throw Error(Error::Kind::invalid_argument, "--html: the file's name must end in .html");
  }
}

void write_page(const std::string& file, const std::string& page) {
  write_to_file(file, [&](std::ostream& stream) { stream << page; });
  log_info("wrote " + file);
}

}  // namespace akin
