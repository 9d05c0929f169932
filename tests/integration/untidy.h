#pragma once

#include <map>

#include "tests/integration/collection.h"

namespace akin::testing {

namespace fs = std::filesystem;
using ::testing::Not;

/// A collection in which things go wrong.
class Untidy : public Collection {
 protected:
  /// Writes `song(number)` as `name` in the music folder, in the format of its extension.
  fs::path add_song(unsigned number, const fs::path& name, const Arguments& options = {}) const;

  /// `akin` with a fault from tests/faults/inject_fault.cpp.
  Arguments faulty(const std::string& fault, const std::string& at,
                   const Arguments& arguments) const;

  /// What goes before a command to bind it by files' permissions, as root is not.
  static Arguments without_privileges();
  Outcome unprivileged(const Arguments& arguments) const;

  /// The catalogue's folder and files, for their owner.
  void set_writable(bool writable) const;

  /// Indexes the music folder, and fails the test if that decodes any audio. Returns the log.
  std::string index_without_decoding(const Arguments& options = {}) const;

  /// By path within the music folder.
  std::map<std::string, v1::Track> tracks() const;
  std::map<std::string, std::string> skip_reasons() const;

  /// The matches for a seed, with copies of it among them.
  v1::FindSimilarResponse similar(const std::string& seed) const;

  int track_count() const { return ask<v1::Status>({"status"}).tracks(); }
};

}  // namespace akin::testing
