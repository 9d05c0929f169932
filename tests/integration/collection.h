#pragma once

#include <gmock/gmock.h>

#include <memory>

#include "akin/v1/catalog.pb.h"
#include "akin/v1/reports.pb.h"
#include "akin/v1/search.pb.h"
#include "server/api/json.h"
#include "tests/support/audio_files.h"
#include "tests/support/songs.h"

namespace akin::testing {

using ::testing::HasSubstr;

template <typename T>
T from_json(const std::string& json) {
  T message;
  parse_json(json, message);
  return message;
}

/// A folder of music and a catalogue, used through the `akin` program as a person would use them.
class Collection : public ::testing::Test {
 protected:
  /// `akin` on this catalogue, with `arguments`.
  Arguments command(const Arguments& arguments) const;
  Outcome akin(const Arguments& arguments) const { return run(command(arguments)); }

  /// The messages that a command, which must succeed, prints with `--json`.
  template <typename T>
  std::vector<T> ask_all(Arguments arguments) const {
    arguments.emplace_back("--json");
    std::vector<T> messages;
    for (const auto& line : lines_of(output_of(command(arguments))))
      messages.push_back(from_json<T>(line));
    return messages;
  }

  template <typename T>
  T ask(const Arguments& arguments) const {
    return ask_all<T>(arguments).at(0);
  }

  /// Writes `song(n)` as `n.wav` for n from 1 to `count`, and indexes them with the id `n`, the
  /// title "Song n", and an artist and a genre for each instrument.
  void index_songs(unsigned count, const Arguments& options = {}) const;

  /// Indexes the music folder, which must succeed, and returns the log.
  std::string index(const Arguments& options = {}) const;

  TemporaryFolder folder;
  std::filesystem::path music = folder / "music";
  std::filesystem::path db = folder / "db";
};

}  // namespace akin::testing
