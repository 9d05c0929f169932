#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "akin/v1/search.pb.h"
#include "common/search/seed.h"
#include "server/calls/backend.h"

namespace akin {

constexpr int max_seeds = 1000;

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
  /// `field` names the seed in errors. `seed` must outlive this.
  PreparedSeed(Backend& backend, const v1::Seed& seed, std::string field);

  /// One seed, or for a group one for each of its clusters. Throws `not_found` if the catalogue
  /// lacks what it names, and as `text_seed` and `album_seeds` do.
  std::vector<Seed> in(View& view, SeedDepth depth) const;

  /// For a query that cannot start from a group: throws `invalid_argument` for one.
  Seed one_in(View& view, SeedDepth depth) const;

  /// The id or the name that it gives.
  std::string name() const;

 private:
  std::vector<Seed> find(View& view, SeedDepth depth) const;

  const v1::Seed* seed_;
  std::string field_;
  std::optional<AnalysedUpload> upload_;
};

class PreparedSeeds {
 public:
  using Names = google::protobuf::RepeatedPtrField<std::string>;

  /// Throws `invalid_argument` unless there are from `least` to `most` seeds.
  PreparedSeeds(Backend& backend, const google::protobuf::RepeatedPtrField<v1::Seed>& seeds,
                const std::string& field, int least, int most);

  /// If there is an `unknown`, the seeds that the catalogue lacks are named there, and left out.
  std::vector<Seed> in(View& view, SeedDepth depth, Names* unknown = nullptr) const;

  std::span<const PreparedSeed> each() const { return seeds_; }

 private:
  std::vector<PreparedSeed> seeds_;
};

}  // namespace akin
