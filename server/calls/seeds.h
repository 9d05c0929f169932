#pragma once

#include <optional>
#include <string>
#include <vector>

#include "akin/v1/search.pb.h"
#include "common/search/seed.h"
#include "server/calls/backend.h"

namespace akin {

/// Analyses audio that a caller sent in `field`.
Analysis analyse_upload(WorkerPool& workers, const Caller& caller, const AnalysisSettings& settings,
                        const std::string& audio, const std::string& field);

/// The same with the catalogue's settings, which it keeps, since they may change before it is used.
class AnalysedUpload {
 public:
  AnalysedUpload(Backend& backend, const std::string& audio, const std::string& field);

  /// Throws `unavailable` if the catalogue has gained a network or been replaced meanwhile.
  const Analysis& for_use_in(Catalog& catalog) const;

 private:
  AnalysisSettings settings_;
  Analysis analysis_;
};

/// A request's seed, with any audio already analysed, so that no transaction waits on a decoder.
class PreparedSeed {
 public:
  /// `field` names the seed in errors.
  PreparedSeed(Backend& backend, const v1::Seed& seed, std::string field);

  /// Throws `not_found` for an unknown id, and as `text_seed` does.
  Seed in(View& view) const;

 private:
  std::string field_;
  std::string track_id_;
  std::optional<std::string> text_;
  std::optional<AnalysedUpload> upload_;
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
