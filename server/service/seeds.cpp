#include "server/service/seeds.h"

#include <fmt/core.h>

#include "server/service/api.h"
#include "server/service/arguments.h"

namespace akin {

PreparedSeed::PreparedSeed(Backend& backend, const v1::Seed& seed, std::string field)
    : field_(std::move(field)), track_id_(seed.track_id()) {
  if (seed.source_case() == v1::Seed::SOURCE_NOT_SET) {
    throw Error(Error::Kind::invalid_argument, field_ + ": give a track_id or audio");
  }
  if (seed.source_case() != v1::Seed::kAudio) return;
  if (seed.audio().size() > max_upload_bytes) {
    throw Error(Error::Kind::too_large, fmt::format("{}.audio: larger than the limit of {} MiB",
                                                    field_, max_upload_bytes >> 20));
  }
  try {
    analysis_ = backend.workers.analyse(
        {std::as_bytes(std::span(seed.audio())), backend.searcher.settings()});
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{}.audio: {}", field_, error.what()));
  }
}

Seed PreparedSeed::in(View& view) const {
  if (analysis_) return audio_seed(view, *analysis_);
  return track_seed(view, require_track(view.catalog, field_ + ".track_id", track_id_));
}

}  // namespace akin
