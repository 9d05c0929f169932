#pragma once

#include "common/catalog/learning.h"

// Keeping the model and the index files in step with the fingerprints. No call decodes audio. Each
// waits for the upkeep lock, lets readers and writers carry on, and publishes in one commit.

namespace akin {

enum class Upkeep {
  none,
  compact,  ///< Build new index files with the current model.
  refit,    ///< Fit a new model first.
};

/// A refit if there is no model, or the catalogue has outgrown it and allows that; a compaction if
/// the delta has grown enough to slow queries, or the base lacks a file that is wanted, or has one
/// that is not.
Upkeep due_upkeep(Catalog& catalog);

/// Does what is due, and says what that was. Then links new tracks to their copies.
Upkeep do_upkeep(Catalog& catalog);

void refit(Catalog& catalog);

/// Gives the model, and every later one, what was `learned` in place of what it had.
void adopt_learning(Catalog& catalog, const std::optional<LearningRecord>& learned);

}  // namespace akin
