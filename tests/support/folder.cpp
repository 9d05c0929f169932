#include "tests/support/folder.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "common/core/error.h"

namespace akin::testing {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
  std::string name = fs::canonical(fs::temp_directory_path()) / "akin-test-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw_errno("cannot make " + name);
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path write_file(const fs::path& path, std::string_view content) {
  fs::create_directories(path.parent_path());
  if (!(std::ofstream(path, std::ios::binary) << content << std::flush)) {
    throw_errno("cannot write " + path.string());
  }
  return path;
}

std::string read_file(const fs::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

}  // namespace akin::testing
