#include "common/core/staged_file.h"

#include <format>
#include <fstream>
#include <random>
#include <utility>

#include "common/core/descriptor.h"
#include "common/core/error.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

void write_in_place(const fs::path& path, const fs::path& name_in_errors,
                    const std::function<void(std::ostream&)>& fill) {
  std::ofstream file(path, std::ios::binary);
  if (file) fill(file);
  file.close();
  if (!file) throw_errno("cannot write " + name_in_errors.string());
}

}  // namespace

StagedFile::StagedFile(const fs::path& path, Writers writers)
    : path_(fs::absolute(path)), unfinished_(path_) {
  // Not the process id, which writers on two machines may share.
  if (writers == Writers::several) unfinished_ += std::format(".{:08x}", std::random_device()());
  unfinished_ += ".unfinished";
  std::error_code ignored;
  fs::remove(unfinished_, ignored);
}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : path_(std::move(other.path_)), unfinished_(std::exchange(other.unfinished_, {})) {}

StagedFile::~StagedFile() {
  std::error_code ignored;
  fs::remove(unfinished_, ignored);
}

void StagedFile::write(const std::function<void(std::ostream&)>& fill) {
  write_in_place(unfinished_, path_, fill);
}

void StagedFile::publish() {
  sync_to_disk(unfinished_);
  if (std::rename(unfinished_.c_str(), path_.c_str()) != 0) {
    throw_errno("cannot write " + path_.string());
  }
  unfinished_.clear();
  sync_to_disk(path_.parent_path());
}

void write_to_file(const fs::path& path, const std::function<void(std::ostream&)>& fill) {
  const fs::file_status status = fs::symlink_status(path);
  // A rename would replace the link or the device itself.
  if (fs::exists(status) && !fs::is_regular_file(status)) return write_in_place(path, path, fill);
  StagedFile file(path);
  file.write(fill);
  file.publish();
}

void write_bytes(std::ostream& file, ByteView bytes) { file << as_text(bytes); }

}  // namespace akin
