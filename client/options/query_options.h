#pragma once

#include <string>
#include <vector>

#include "akin/v1/search.pb.h"
#include "client/command_line.h"

// The options that narrow several kinds of query. Making a message throws `invalid_argument`.

namespace akin {

struct FilterOptions {
  std::vector<std::string> genres;
  std::vector<std::string> artists;
  std::vector<std::string> albums;
  std::vector<std::string> keys;
  std::string year;
  std::string duration;
  std::string tempo;
  std::vector<std::string> attributes;
  std::vector<std::string> unwanted;
  std::vector<std::string> ranges;
  std::vector<std::string> excluded_ids;
  std::vector<std::string> only_ids;

  void declare(Command& command);
  v1::Filter message() const;
};

struct VarietyOptions {
  int max_per_artist = -1;  ///< Unset.
  int max_per_album = 0;
  bool exclude_seed_artist = false;
  bool exclude_seed_album = false;
  bool keep_duplicates = false;

  void declare(Command& command);
  v1::Variety message() const;
};

}  // namespace akin
