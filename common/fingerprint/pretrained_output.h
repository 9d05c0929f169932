#pragma once

#include "common/fingerprint/fingerprint.h"
#include "common/model/fusion.h"

namespace akin {

/// What a pretrained network hears in a track: the pooled blocks `embedding_block` and, if the
/// network has tags, `tags_block`. A model takes them along with those of the pooled output.
extern const Output pretrained_output;

/// All the pooled blocks of a fingerprint that has the pooled output.
Pooled model_input_in(const Fingerprint& fingerprint);

/// A few words for a track, such as its mood, by name. Empty if it has no network's tags.
Tags descriptors_in(const Fingerprint& fingerprint, const PretrainedNetwork& network);

/// Runs `network` on silence, to throw whatever running it on music would.
void try_network(const PretrainedNetwork& network);

}  // namespace akin
