#pragma once

#include <string>
#include <vector>

#include "akin/v1/search.pb.h"
#include "client/command_line.h"

// The options that several queries share. Making a message throws `invalid_argument`.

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

struct SeedOptions {
  using Seeds = google::protobuf::RepeatedPtrField<v1::Seed>;

  std::vector<std::string> seeds;
  std::vector<std::string> weights;
  std::vector<std::string> avoided;
  bool skip_unknown = false;

  void declare(Command& command);
  Seeds liked(Api& api) const;
  Seeds disliked(Api& api) const;

 private:
  v1::Seed resolve(Api& api, const std::string& argument) const;
};

/// Splits NAME=VALUE, which was given to `option`.
std::pair<std::string, std::string> split_assignment(const std::string& option,
                                                     const std::string& text);

/// Throws `invalid_argument`, naming `option`.
double to_number(const std::string& option, std::string_view text);

/// Warns of the seeds that an answer has left out.
void report_unknown(const google::protobuf::RepeatedPtrField<std::string>& names);

}  // namespace akin
