#include "indexer/maintenance.h"

#include <algorithm>

#include "common/catalog/derived.h"
#include "common/catalog/tracks.h"
#include "common/core/log.h"
#include "common/search/base.h"
#include "common/search/named_model.h"
#include "indexer/copy_linking.h"

namespace akin {
namespace {

/// A refit changes every score, so it waits until the new tracks are this share of the old: a
/// quarter while they still enlarge the model's sample, and as many again after that.
constexpr double early_growth = 0.25;
constexpr double late_growth = 1;

/// Every reader embeds the delta when it opens, at a fraction of a millisecond a track.
constexpr std::size_t max_delta_tracks = 1000;
constexpr double max_delta_share = 0.1;

bool has_outgrown(Catalog& catalog, const ModelRecord& model) {
  const double growth = model.track_count < Model::max_sample_size ? early_growth : late_growth;
  const auto allowed = static_cast<std::size_t>(growth * model.track_count);
  return list_rows(catalog, model.last_row, allowed + 1).size() > allowed;
}

bool has_large_delta(Catalog& catalog, const BaseRecord& base) {
  const auto allowed =
      std::min<std::size_t>(max_delta_tracks, max_delta_share * count_tracks(catalog));
  return list_rows(catalog, base.last_row, allowed + 1).size() + list_removed_rows(catalog).size() >
         allowed;
}

/// The result of building, to be published.
struct Edition {
  NamedModel model;
  std::size_t track_count;
  BaseRecord base;
  std::vector<Row> removed;
};

Edition build(Catalog& catalog, const std::function<NamedModel()>& make_model) {
  const ReadTransaction transaction(catalog);
  NamedModel model = make_model();
  const std::optional<BaseRecord> record = read_base_record(catalog);
  const std::int64_t current = record ? record->generation : 0;
  Base::keep_only(catalog.folder(), current);  // An interrupted run may have left files.
  std::optional<Base> previous;
  if (is_base_intact(catalog))
    previous.emplace(catalog.folder(), *record, model.model.dimensions());
  const bool keeps_model = read_model_record(catalog).value_or(ModelRecord{}).id == model.id;
  BaseRecord base =
      Base::write(catalog, model.model, current + 1, previous ? &*previous : nullptr, keeps_model);
  return {std::move(model), count_tracks(catalog), std::move(base), list_removed_rows(catalog)};
}

/// `write_rest` writes whatever else must change in the same commit as the base.
void publish(Catalog& catalog, const Edition& edition, const std::function<void()>& write_rest) {
  {
    WriteTransaction transaction(catalog);
    write_rest();
    write_base(catalog, edition.base, edition.removed);
    transaction.commit();
  }
  Base::keep_only(catalog.folder(), edition.base.generation);
}

void perform(Catalog& catalog, Upkeep upkeep) {
  if (upkeep == Upkeep::none) return;
  const Edition edition = build(catalog, [&] {
    return upkeep == Upkeep::refit ? fit_model(catalog) : read_model(catalog).value();
  });
  publish(catalog, edition, [&] {
    if (upkeep != Upkeep::refit) return;
    write_model(catalog, {edition.model.id, edition.track_count, edition.base.last_row},
                edition.model.bytes);
  });
}

void link_new_tracks(Catalog& catalog) {
  if (!has_unlinked_tracks(catalog)) return;
  Searcher searcher(catalog.folder(), repair);
  link_copies(searcher);
}

}  // namespace

Upkeep due_upkeep(Catalog& catalog) {
  const ReadTransaction transaction(catalog);
  const std::optional<ModelRecord> model = read_model_record(catalog);
  if (!model) return count_tracks(catalog) > 0 ? Upkeep::refit : Upkeep::none;
  if (catalog.auto_refit() && has_outgrown(catalog, *model)) return Upkeep::refit;
  const std::optional<BaseRecord> base = read_base_record(catalog);
  const bool is_stale = !base || has_large_delta(catalog, *base) ||
                        has_passage_index(*base) != catalog.index_passages();
  return is_stale ? Upkeep::compact : Upkeep::none;
}

Upkeep maintain(Catalog& catalog) {
  Upkeep upkeep = due_upkeep(catalog);
  if (upkeep != Upkeep::none) {
    const FileLock lock = lock_for_maintenance(catalog);
    upkeep = due_upkeep(catalog);  // The lock's last holder may have seen to it.
    perform(catalog, upkeep);
  }
  link_new_tracks(catalog);
  return upkeep;
}

void refit(Catalog& catalog) {
  {
    const FileLock lock = lock_for_maintenance(catalog);
    perform(catalog, Upkeep::refit);
  }
  link_new_tracks(catalog);
}

void adopt_learning(Catalog& catalog, const std::optional<LearningRecord>& learned) {
  const FileLock lock = lock_for_maintenance(catalog);
  if (!read_model_record(catalog)) perform(catalog, Upkeep::refit);
  const Edition edition = build(catalog, [&] {
    return with_learned(catalog, read_model(catalog)->model,
                        learned ? learned->projection : Bytes());
  });
  publish(catalog, edition, [&] {
    ModelRecord record = read_model_record(catalog).value();
    record.id = edition.model.id;
    write_model(catalog, record, edition.model.bytes);
    write_learning(catalog, learned);
  });
}

void repair(Catalog& catalog) {
  const FileLock lock = lock_for_maintenance(catalog);
  if (!read_model_record(catalog) || is_base_intact(catalog)) return;
  log_warning("the index files are missing or damaged: rebuilding them");
  perform(catalog, Upkeep::compact);
}

}  // namespace akin
