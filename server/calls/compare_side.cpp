#include "server/calls/compare_side.h"

#include "common/catalog/fingerprints.h"
#include "common/core/hash.h"
#include "common/core/log.h"
#include "common/workers/worker_pool.h"
#include "server/calls/seeds.h"
#include "server/messages/arguments.h"

namespace akin {

CompareSide::CompareSide(Searcher* searcher, WorkerPool& workers, const Caller& caller,
                         const v1::Seed& seed, const std::string& field)
    : workers_(workers), caller_(caller) {
  Fingerprint fingerprint;
  if (seed.has_audio()) {
    // Harmony is the same in either kind of fingerprint, and only the standard one holds timbre.
    AnalysisSettings settings;
    if (searcher != nullptr) settings.excerpt = searcher->settings().excerpt;
    Analysis analysis = analyse_upload(workers, caller, settings, seed.audio(), field + ".audio");
    track_ = to_track(analysis);
    track_.id = to_hex(track_.audio_hash);
    fingerprint = std::move(analysis.fingerprint);
    audio_ = std::as_bytes(std::span(seed.audio()));
  } else if ((seed.has_track_id() || seed.has_lookup()) && searcher != nullptr) {
    std::tie(track_, fingerprint) = searcher->read_catalog([&](Catalog& catalog) {
      const Row row = require_track(catalog, field, seed);
      return std::pair(read_track(catalog, row), read_fingerprint(catalog, row));
    });
    if (!track_.is_upload) audio_ = track_.path;
  } else {
    throw Error(Error::Kind::invalid_argument, field + ": give a track_id or audio");
  }
  if (!fingerprint.contains(&harmony_output)) throw lacks_output(track_, harmony_output);
  song_.music = *music_in(fingerprint);
  song_.pooled = pooled_in(fingerprint).value_or(Pooled());
  song_.tempo_bpm = track_.tempo_bpm;
}

void CompareSide::listen_around(double seconds) {
  song_.excerpt = excerpt_around(song_.music.harmony, seconds);
  if (!audio_) return;
  try {
    Detail detail = decode_detail(ask_for(Product::detail, song_.excerpt));
    const std::uint64_t hash = track_.cue_number == 0
                                   ? detail.audio_hash
                                   : cue_entry_hash(detail.audio_hash, track_.start_seconds);
    if (hash == track_.audio_hash) {
      song_.detail = std::move(detail);
    } else {
      lack_ = "has changed since it was indexed";
    }
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::cancelled) throw;
    // The answer may be passed on to strangers, so the path in the message goes only to the log.
    log_debug(error.what());
    lack_ = error.kind() == Error::Kind::not_found ? "is no longer where it was indexed"
                                                   : "could not be read";
  }
}

Bytes CompareSide::clip(const Excerpt& excerpt) const {
  return song_.detail ? ask_for(Product::clip, excerpt) : Bytes();
}

Bytes CompareSide::ask_for(Product product, const Excerpt& excerpt) const {
  return workers_.run({.audio = audio_.value(),
                       .settings = {.excerpt = excerpt},
                       .product = product,
                       .on_progress = [this] { caller_.throw_if_given_up(); }});
}

}  // namespace akin
