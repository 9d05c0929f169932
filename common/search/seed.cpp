#include "common/search/seed.h"

#include <format>

#include "common/catalog/copies.h"
#include "common/catalog/fingerprints.h"
#include "common/fingerprint/pretrained_output.h"
#include "common/pretrained/words.h"
#include "common/snapshot/snapshot.h"

namespace akin {

const Point& Seed::required_point() const {
  if (!point) throw lacks_output(track, pooled_output);
  return *point;
}

const Music& Seed::required_music() const {
  if (!music) throw lacks_output(track, harmony_output);
  return *music;
}

Seed track_seed(View& view, Row row, SeedDepth depth) {
  Seed seed{.track = read_track(view.catalog, row)};
  // The copies of a track that has yet to be linked are found by its music.
  if (depth == SeedDepth::with_music || row > last_linked_row(view.catalog))
    seed.music = read_music(view.catalog, row);
  if (has_output(view.catalog, row, pooled_output)) {
    seed.point = view.space.point_of(row);
    seed.sound = view.snapshot.point_of(row);
  }
  return seed;
}

Seed audio_seed(View& view, const Analysis& analysis) {
  const Pooled pooled = model_input_in(analysis.fingerprint);
  const Point sound = view.snapshot.point_of(pooled);
  return {.track = to_track(analysis),
          .point = &view.space == &view.snapshot ? sound : view.space.point_of(pooled),
          .sound = sound,
          .music = music_in(analysis.fingerprint),
          .constellation = constellation_in(analysis.fingerprint)};
}

Seed text_seed(View& view, std::string_view text) {
  if (&view.space != &view.snapshot)
    throw Error(Error::Kind::invalid_argument, "words have no facets: give a track or audio");
  const std::optional<PretrainedNetwork>& network = view.catalog.settings().network;
  if (!network) {
    throw Error(Error::Kind::conflict,
                "a search by words needs a pretrained network: add one with `akin index FOLDER "
                "--pretrained recommended`");
  }
  const Manifest& manifest = network->manifest();
  if (manifest.tags.empty()) {
    throw Error(Error::Kind::conflict,
                std::format("the network '{}' has no tags, so it knows no words", manifest.name));
  }
  const std::vector<float> weights = weigh_tags(manifest, text);
  if (!view.snapshot.model().knows_tags()) {
    throw Error(Error::Kind::conflict,
                "the model has yet to be fitted with the network: run `akin index` on the music, "
                "then `akin refit`");
  }
  const Embeddings ideal = view.snapshot.model().embed_tags(weights);
  return {.point = Point{{std::from_range, ideal.vectors.values()}, ideal.offsets[0]}};
}

}  // namespace akin
