#include "indexer/upkeep/upkeep.h"

#include <algorithm>

#include "common/catalog/derived.h"
#include "common/catalog/fingerprints.h"
#include "common/catalog/network_record.h"
#include "common/catalog/tracks.h"
#include "common/fingerprint/pretrained_output.h"
#include "common/snapshot/base.h"
#include "common/snapshot/named_model.h"
#include "common/snapshot/publish.h"
#include "indexer/upkeep/copy_linking.h"

namespace akin {
namespace {

/// A refit changes every score, so it waits until the new tracks are this share of the old: a
/// quarter while they still enlarge the model's sample, and as many again after that.
constexpr double early_growth = 0.25;
constexpr double late_growth = 1;

/// Every reader embeds the delta when it opens, at a fraction of a millisecond a track.
constexpr std::size_t max_delta_tracks = 1000;
constexpr double max_delta_share = 0.1;

std::size_t allowed_growth(std::size_t tracks) {
  return static_cast<std::size_t>(tracks *
                                  (tracks < Model::max_sample_size ? early_growth : late_growth));
}

std::size_t count_heard_by_network(Catalog& catalog) {
  return count_tracks(catalog) - count_lacking(catalog, pretrained_output);
}

bool has_outgrown(Catalog& catalog, const ModelRecord& model) {
  const std::size_t heard = count_fitted_with_network(catalog);
  const std::size_t allowed = allowed_growth(model.track_count);
  return count_heard_by_network(catalog) > heard + allowed_growth(heard) ||
         list_rows(catalog, model.last_row, allowed + 1).size() > allowed;
}

bool has_large_delta(Catalog& catalog, const BaseRecord& base) {
  const auto allowed =
      std::min<std::size_t>(max_delta_tracks, max_delta_share * count_tracks(catalog));
  return list_rows(catalog, base.last_row, allowed + 1).size() + list_removed_rows(catalog).size() >
         allowed;
}

void perform(Catalog& catalog, Upkeep upkeep) {
  if (upkeep == Upkeep::compact) compact(catalog);
  if (upkeep != Upkeep::refit) return;
  std::size_t heard = 0;
  const auto fit = [&] {
    heard = count_heard_by_network(catalog);
    return fit_model(catalog);
  };
  publish_base(catalog, fit, [&](const NamedModel& model, const ModelRecord& record) {
    write_model(catalog, record, model.bytes);
    set_fitted_with_network(catalog, heard);
  });
}

void link_new_tracks(Catalog& catalog) {
  if (!has_unlinked_tracks(catalog)) return;
  Searcher searcher(catalog.folder());
  link_copies(searcher);
}

}  // namespace

Upkeep due_upkeep(Catalog& catalog) {
  const ReadTransaction transaction(catalog);
  const std::optional<ModelRecord> model = read_model_record(catalog);
  if (!model) return count_tracks(catalog) > 0 ? Upkeep::refit : Upkeep::none;
  if (catalog.auto_refit() && has_outgrown(catalog, *model)) return Upkeep::refit;
  const std::optional<BaseRecord> base = read_base_record(catalog);
  const bool is_stale =
      !base || has_large_delta(catalog, *base) || !has_wanted_files(*base, catalog);
  return is_stale ? Upkeep::compact : Upkeep::none;
}

Upkeep do_upkeep(Catalog& catalog) {
  Upkeep upkeep = due_upkeep(catalog);
  if (upkeep != Upkeep::none) {
    const FileLock lock = lock_for_upkeep(catalog);
    upkeep = due_upkeep(catalog);  // The lock's last holder may have seen to it.
    perform(catalog, upkeep);
  }
  link_new_tracks(catalog);
  return upkeep;
}

void refit(Catalog& catalog) {
  {
    const FileLock lock = lock_for_upkeep(catalog);
    perform(catalog, Upkeep::refit);
  }
  link_new_tracks(catalog);
}

void adopt_learning(Catalog& catalog, const std::optional<LearningRecord>& learned) {
  const FileLock lock = lock_for_upkeep(catalog);
  if (!read_model_record(catalog)) perform(catalog, Upkeep::refit);
  const auto taught = [&] {
    return with_learned(catalog, read_model(catalog)->model, learned ? learned->emphasis : Bytes());
  };
  publish_base(catalog, taught, [&](const NamedModel& model, const ModelRecord& /*as_refitted*/) {
    ModelRecord record = read_model_record(catalog).value();
    record.id = model.id;
    write_model(catalog, record, model.bytes);
    write_learning(catalog, learned);
  });
}

}  // namespace akin
