#pragma once

#include <optional>
#include <string>

#include "akin/v1/search.pb.h"
#include "common/search/seed.h"
#include "server/service/backend.h"

namespace akin {

/// A request's seed, with any audio already analysed, so that no transaction waits on a decoder.
class PreparedSeed {
 public:
  /// `field` names the seed in errors.
  PreparedSeed(Backend& backend, const v1::Seed& seed, std::string field);

  /// Throws `not_found` for an unknown id.
  Seed in(View& view) const;

 private:
  std::string field_;
  std::string track_id_;
  std::optional<Analysis> analysis_;
};

}  // namespace akin
