#include "server/calls/seeds.h"

#include <cmath>
#include <format>

#include "server/api/api.h"
#include "server/messages/arguments.h"

namespace akin {
namespace {

constexpr std::size_t max_text_bytes = 1000;

}  // namespace

Analysis analyse_upload(WorkerPool& workers, const Caller& caller, const AnalysisSettings& settings,
                        const std::string& audio, const std::string& field) {
  check_upload_size(field, audio.size());
  try {
    return workers.analyse({.audio = std::as_bytes(std::span(audio)),
                            .settings = settings,
                            .on_progress = [&] { caller.throw_if_given_up(); }});
  } catch (const Error& error) {
    throw Error(error.kind(), field + ": " + error.what());
  }
}

AnalysedUpload::AnalysedUpload(Backend& backend, const std::string& audio, const std::string& field)
    : settings_(backend.searcher.settings()),
      analysis_(analyse_upload(backend.workers, backend.caller, settings_, audio, field)) {}

const Analysis& AnalysedUpload::for_use_in(Catalog& catalog) const {
  if (catalog.settings() == settings_) return analysis_;
  throw Error(Error::Kind::unavailable, "the catalogue's network has just changed: try again");
}

PreparedSeed::PreparedSeed(Backend& backend, const v1::Seed& seed, std::string field)
    : field_(std::move(field)),
      track_id_(seed.track_id()),
      weight_(seed.has_weight() ? seed.weight() : 1) {
  if (seed.source_case() == v1::Seed::SOURCE_NOT_SET) {
    throw Error(Error::Kind::invalid_argument, field_ + ": give a track_id, audio or text");
  }
  if (!std::isfinite(weight_) || weight_ <= 0) {
    throw Error(Error::Kind::invalid_argument, field_ + ".weight: must be a number above 0");
  }
  if (seed.has_text()) {
    check_size(field_ + ".text", seed.text().size(), max_text_bytes);
    text_ = seed.text();
  }
  if (seed.has_audio()) upload_.emplace(backend, seed.audio(), field_ + ".audio");
}

Seed PreparedSeed::in(View& view) const {
  Seed seed = upload_ ? audio_seed(view, upload_->for_use_in(view.catalog))
              : text_
                  ? text_seed(view, *text_)
                  : track_seed(view, require_track(view.catalog, field_ + ".track_id", track_id_));
  seed.weight = weight_;
  return seed;
}

PreparedSeeds::PreparedSeeds(Backend& backend,
                             const google::protobuf::RepeatedPtrField<v1::Seed>& seeds,
                             const std::string& field, int least, int most) {
  if (seeds.size() < least || seeds.size() > most) {
    const std::string wanted = least == most ? "exactly" : std::format("from {} to", least);
    throw Error(Error::Kind::invalid_argument, std::format("{}: give {} {}", field, wanted, most));
  }
  for (const v1::Seed& seed : seeds) {
    seeds_.emplace_back(backend, seed, std::format("{}[{}]", field, seeds_.size()));
  }
}

std::vector<Seed> PreparedSeeds::in(View& view) const {
  std::vector<Seed> seeds;
  seeds.reserve(seeds_.size());
  for (const PreparedSeed& seed : seeds_) seeds.push_back(seed.in(view));
  return seeds;
}

}  // namespace akin
