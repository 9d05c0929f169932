#include "common/learn/learning.h"

#include <algorithm>
#include <format>
#include <map>
#include <unordered_map>

#include "common/catalog/credits.h"
#include "common/catalog/filter_values.h"
#include "common/catalog/fingerprints.h"
#include "common/core/error.h"
#include "common/core/folding.h"
#include "common/core/hash.h"
#include "common/core/text.h"
#include "common/learn/folds.h"
#include "common/learn/labelled_sample.h"
#include "common/snapshot/embedding.h"
#include "common/snapshot/named_model.h"

namespace akin {
namespace {

// More would add memory and no accuracy. Past these, a random sample is taken.
constexpr std::size_t max_labelled_tracks = 100'000;
constexpr std::size_t max_pairs = 100'000;

/// Each pair once, in random order and with a random one of its tracks first.
std::vector<Judgement> merge_pairs(std::span<const Judgement> stored,
                                   std::span<const Judgement> given) {
  std::map<std::uint64_t, Judgement> by_hash;
  for (const std::span<const Judgement> source : {stored, given}) {
    for (const auto& [a, b, similar] : source) {
      const std::array rows = {std::min(a, b), std::max(a, b)};
      const std::uint64_t hash = hash_bytes(std::as_bytes(std::span(rows)));
      if (a != b) by_hash[hash] = {rows[hash % 2], rows[1 - hash % 2], similar};
    }
  }
  std::vector<Judgement> pairs;
  for (const auto& [hash, pair] : by_hash) {
    if (pairs.size() < max_pairs) pairs.push_back(pair);
  }
  return pairs;
}

/// Gathers a training set, all but its vectors.
class TrainingSetReader {
 public:
  explicit TrainingSetReader(Catalog& catalog) : catalog_(catalog) {}

  /// Adds a track, with its paths in `column`, unless it is there. Returns its position.
  std::size_t add(Row row, const std::string& column = "") {
    const auto [entry, is_new] = positions_.emplace(row, rows.size());
    if (!is_new) return entry->second;
    const Track track = read_track(catalog_, row);
    rows.push_back(row);
    examples.artists.push_back(artists_.number_of(name_key(main_artist_of(track))));
    std::vector<std::size_t>& own = examples.labels.emplace_back();
    for (const std::string& value : filter_keys(column, track.value(column))) {
      const std::size_t label = labels_.number_of(value);
      if (std::ranges::count(own, label) == 0) own.push_back(label);
    }
    examples.label_count = labels_.size();
    return entry->second;
  }

  TrainingSet examples;
  std::vector<Row> rows;

 private:
  Catalog& catalog_;
  std::unordered_map<Row, std::size_t> positions_;
  Numbering artists_;
  Numbering labels_;
};

Error too_few_labels(const std::string& column, const Learning& found) {
  return {Error::Kind::conflict,
          std::format("learning from '{}' needs at least 2 different values, and {} tracks by {} "
                      "artists whose value another artist has too, but found {} on {}: give them "
                      "with `akin index --metadata`, or as tags",
                      column, min_trial_cases, min_trial_artists, counted(found.labels, "value"),
                      counted(found.labelled_tracks, "track"))};
}

Error too_few_pairs(std::span<const Judgement> pairs) {
  const std::size_t similar = std::ranges::count(pairs, true, &Judgement::similar);
  return {Error::Kind::conflict,
          std::format("learning from pairs needs at least {0} that are similar and {0} that are "
                      "not, among {1} or more artists, but found {2} and {3}: give more pairs or "
                      "judgements, or use --from COLUMN",
                      min_trial_cases / 2, min_trial_artists, similar, pairs.size() - similar)};
}

}  // namespace

Learning learn(Catalog& catalog, const LearningSources& sources) {
  const std::string& column = sources.column;
  Learning result;
  TrainingSetReader reader(catalog);
  TrainingSet& examples = reader.examples;
  if (!column.empty()) {
    for (const Row row : labelled_sample(catalog, column, "", max_labelled_tracks)) {
      reader.add(row, column);
    }
    result.sources.push_back(column);
    result.labelled_tracks = reader.rows.size();
    result.labels = examples.label_count;
    if (result.labels < 2) throw too_few_labels(column, result);
  }

  const std::vector<Judgement> judgements = list_judgements(catalog);
  std::vector<Judgement> pairs = merge_pairs(judgements, sources.pairs);
  std::erase_if(pairs, [&](const Judgement& pair) {
    return rows_having(catalog, pooled_output, {pair.a, pair.b}).size() < 2;
  });
  if (column.empty() && pairs.size() < min_trial_cases) throw too_few_pairs(pairs);
  for (const auto& [a, b, similar] : pairs) {
    examples.pairs.push_back({reader.add(a), reader.add(b), similar});
  }
  if (!sources.pairs.empty()) result.sources.emplace_back("pairs");
  if (!judgements.empty()) result.sources.emplace_back("judgements");
  result.pairs = pairs.size();

  const std::vector<Row> trained_rows = reader.rows;
  for (const Row row : sample_rows(catalog, Model::max_sample_size)) reader.add(row);
  const std::optional<NamedModel> stored = read_model(catalog);
  const Model model = (stored ? stored->model : fit_model(catalog).model).without_emphasis();
  examples.kind = catalog.settings().kind;
  examples.tracks = embed_tracks(catalog, model, reader.rows);

  const Learner learner(examples);
  result.trials = try_learning(examples, learner);
  if (!result.trials.precision && !result.trials.pair_order) {
    throw column.empty() ? too_few_pairs(pairs) : too_few_labels(column, result);
  }
  if (result.trials.favour_learning()) {
    const Matrix emphasis = learner.learn(std::vector<bool>(reader.rows.size()));
    result.record = {result.sources, encode_learned(model, emphasis), trained_rows};
  }
  return result;
}

}  // namespace akin
