#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/catalog/catalog.h"

// What a catalogue has been told about similarity, and what it has learned.

namespace akin {

struct Judgement {
  Row a = 0;
  Row b = 0;
  bool similar = false;
  bool operator==(const Judgement&) const = default;
};

/// Replaces any judgement of the same two tracks, in either order.
void write_judgement(Catalog& catalog, const Judgement& judgement);

void withdraw_judgement(Catalog& catalog, Row a, Row b);

std::size_t count_judgements(Catalog& catalog);

/// In rising order, each with the lower row as `a`.
std::vector<Judgement> list_judgements(Catalog& catalog);

struct LearningRecord {
  std::vector<std::string> sources;  ///< A metadata name, "pairs" or "judgements".
  Bytes emphasis;                    ///< Encoded.
  std::vector<Row> trained_rows;
};

/// Replaces what was learned, or with nothing, forgets it. The same transaction must write a model
/// that agrees. Tracks that have since gone are left out.
void write_learning(Catalog& catalog, const std::optional<LearningRecord>& record);

// The parts of that record, each empty if nothing has been learned.
std::vector<std::string> read_learned_sources(Catalog& catalog);
Bytes read_learned_emphasis(Catalog& catalog);
std::vector<Row> list_trained_rows(Catalog& catalog);

/// All that these tables hold of one track, to be passed on to the track that replaces it.
struct TrackJudgements {
  std::vector<std::pair<Row, bool>> judged_similar;  ///< By the other track.
  bool trained = false;
};

TrackJudgements read_judgements_of(Catalog& catalog, Row row);
void write_judgements_of(Catalog& catalog, Row row, const TrackJudgements& judgements);

}  // namespace akin
