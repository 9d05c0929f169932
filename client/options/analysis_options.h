#pragma once

#include "client/command_line.h"
#include "indexer/ingest/ingest.h"

namespace akin {

/// The options that `index` and `extract` share. The readers throw `invalid_argument`.
class AnalysisOptions {
 public:
  void declare(Command& command);

  std::size_t jobs() const;
  std::optional<FingerprintKind> kind() const;
  std::optional<Excerpt> excerpt() const;
  bool has_network() const { return !pretrained_.empty(); }
  /// See `find_network`.
  std::optional<PretrainedNetwork> network() const;

 private:
  int jobs_ = 0;
  std::string excerpt_;
  std::string fingerprint_;
  std::string pretrained_;
};

}  // namespace akin
