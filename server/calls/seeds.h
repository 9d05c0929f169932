#pragma once

#include <optional>
#include <string>
#include <vector>

#include "akin/v1/search.pb.h"
#include "common/search/seed.h"
#include "server/calls/backend.h"

namespace akin {

/// Analyses audio that a caller sent in `field`, with the catalogue's settings.
Analysis analyse_upload(Backend& backend, const std::string& audio, const std::string& field);

/// The same with `settings`, which needs no catalogue.
Analysis analyse_upload(WorkerPool& workers, const Caller& caller, const AnalysisSettings& settings,
                        const std::string& audio, const std::string& field);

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
  double weight_;
};

class PreparedSeeds {
 public:
  /// Throws `invalid_argument` unless there are from `least` to `most` seeds.
  PreparedSeeds(Backend& backend, const google::protobuf::RepeatedPtrField<v1::Seed>& seeds,
                const std::string& field, int least, int most);

  std::vector<Seed> in(View& view) const;

 private:
  std::vector<PreparedSeed> seeds_;
};

}  // namespace akin
