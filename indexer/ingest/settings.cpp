#include "indexer/ingest/settings.h"

#include <format>

#include "common/core/error.h"

namespace akin {

AnalysisSettings choose_settings(std::optional<FingerprintKind> kind,
                                 std::optional<Excerpt> excerpt,
                                 const std::optional<PretrainedNetwork>& network) {
  const FingerprintKind chosen = kind.value_or(FingerprintKind::standard);
  if (network && chosen != FingerprintKind::standard) {
    throw Error(Error::Kind::invalid_argument,
                "--pretrained goes only with the default fingerprint");
  }
  return {chosen, excerpt ? excerpt : recipe_of(chosen).excerpt, network};
}

std::string describe(const AnalysisSettings& settings) {
  return std::format("the {} fingerprint of {}{}", std::string(recipe_of(settings.kind).name),
                     describe(settings.excerpt),
                     settings.network ? ", with " + settings.network->description() : "");
}

std::string describe(const std::optional<Excerpt>& excerpt) {
  return excerpt ? std::format("the excerpt {}:{}", excerpt->start_seconds, excerpt->length_seconds)
                 : "whole tracks";
}

}  // namespace akin
