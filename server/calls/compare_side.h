#pragma once

#include <optional>
#include <string>

#include "akin/v1/seed.pb.h"
#include "common/catalog/tracks.h"
#include "common/compare/facets.h"
#include "server/calls/backend.h"

namespace akin {

/// One of the two songs of a Compare request.
class CompareSide {
 public:
  /// Analyses a seed of audio, or reads a track's fingerprint. With no catalogue, `searcher` is
  /// null. Errors name `field`. The workers, the caller and the seed must outlive the side.
  CompareSide(Searcher* searcher, WorkerPool& workers, const Caller& caller, const v1::Seed& seed,
              const std::string& field);

  /// Chooses the song's excerpt around `seconds`, and finds its detail if the audio is still there.
  void listen_around(double seconds);

  /// As an MP3 file. Empty unless the song has its detail, which shows that the audio is its own.
  Bytes clip(const Excerpt& excerpt) const;

  const Track& track() const { return track_; }
  const Song& song() const { return song_; }

  /// Why the song has no detail, as in "has changed since it was indexed".
  const std::string& lack() const { return lack_; }

 private:
  Bytes ask_for(Product product, const Excerpt& excerpt) const;

  WorkerPool& workers_;
  const Caller& caller_;
  Track track_;
  Song song_;
  std::optional<decltype(Job::audio)> audio_;  // The seed's bytes, or a path that `index` recorded.
  std::string lack_ = "is not kept in the catalogue";
};

}  // namespace akin
