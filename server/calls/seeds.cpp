#include "server/calls/seeds.h"

#include <cmath>
#include <format>

#include "common/core/text.h"
#include "common/search/groups.h"
#include "server/api/api.h"
#include "server/messages/arguments.h"

namespace akin {
namespace {

constexpr std::size_t max_text_bytes = 1000;

bool is_group(const v1::Seed& seed) {
  return seed.has_artist() || seed.has_album() || seed.has_folder();
}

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
    : seed_(&seed), field_(std::move(field)) {
  require(seed.source_case() != v1::Seed::SOURCE_NOT_SET, field_,
          "give a track_id, audio, text, lookup, artist, album or folder");
  require(!seed.has_weight() || (std::isfinite(seed.weight()) && seed.weight() > 0),
          field_ + ".weight", "must be a number above 0");
  check_size(field_ + ".text", seed.text().size(), max_text_bytes);
  check_size(field_ + ".album", seed.album().size(), 2 * max_tag_bytes);
  if (seed.has_audio()) upload_.emplace(backend, seed.audio(), field_ + ".audio");
}

std::vector<Seed> PreparedSeed::find(View& view, SeedDepth depth) const {
  std::vector<Seed> seeds;
  if (upload_) {
    seeds.push_back(audio_seed(view, upload_->for_use_in(view.catalog)));
  } else if (seed_->has_text()) {
    seeds.push_back(text_seed(view, seed_->text()));
  } else if (!is_group(*seed_)) {
    seeds.push_back(track_seed(view, require_track(view.catalog, field_, *seed_), depth));
  } else {
    try {
      seeds = seed_->has_artist()  ? artist_seeds(view, seed_->artist())
              : seed_->has_album() ? album_seeds(view, seed_->album())
                                   : folder_seeds(view, seed_->folder());
    } catch (const Error& error) {
      throw Error(error.kind(), field_ + ": " + error.what());
    }
  }
  return seeds;
}

std::vector<Seed> PreparedSeed::in(View& view, SeedDepth depth) const {
  std::vector<Seed> seeds = find(view, depth);
  for (Seed& seed : seeds) seed.weight *= seed_->has_weight() ? seed_->weight() : 1;
  return seeds;
}

Seed PreparedSeed::one_in(View& view, SeedDepth depth) const {
  require(!is_group(*seed_), field_, "give one track, not an artist, an album or a folder");
  return std::move(in(view, depth).front());
}

std::string PreparedSeed::name() const {
  const auto& lookup = seed_->lookup();
  for (const std::string& known_as : {lookup.title(), lookup.musicbrainz_id(), lookup.isrc()}) {
    if (!known_as.empty()) return known_as;
  }
  return seed_->track_id() + seed_->artist() + seed_->album() + to_utf8(seed_->folder());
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

std::vector<Seed> PreparedSeeds::in(View& view, SeedDepth depth, Names* unknown) const {
  std::vector<Seed> seeds;
  seeds.reserve(seeds_.size());
  for (std::size_t origin = 0; origin < seeds_.size(); ++origin) {
    try {
      for (Seed& seed : seeds_[origin].in(view, depth))
        seeds.emplace_back(std::move(seed)).origin = origin;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::not_found || unknown == nullptr) throw;
      unknown->Add(seeds_[origin].name());
    }
  }
  return seeds;
}

}  // namespace akin
