#pragma once

#include <string>
#include <vector>

#include "akin/v1/search.pb.h"
#include "client/command_line.h"

namespace akin {

/// What a query starts from. Making its seeds throws `invalid_argument` or `not_found`.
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

/// Warns of the seeds that an answer has left out.
void report_unknown(const google::protobuf::RepeatedPtrField<std::string>& names);

}  // namespace akin
