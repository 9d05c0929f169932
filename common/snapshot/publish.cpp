#include "common/snapshot/publish.h"

#include "common/catalog/tracks.h"
#include "common/core/log.h"
#include "common/snapshot/base.h"

namespace akin {
namespace {

/// Index files that have been written and not yet published.
struct Draft {
  NamedModel model;
  std::size_t track_count;
  BaseRecord base;
  std::vector<Row> removed;
};

Draft write_draft(Catalog& catalog, const std::function<NamedModel()>& choose_model) {
  const ReadTransaction transaction(catalog);
  NamedModel model = choose_model();
  const std::optional<BaseRecord> record = read_base_record(catalog);
  const std::int64_t current = record ? record->generation : 0;
  Base::keep_only(catalog.folder(), current);  // An interrupted run may have left files.

  std::optional<Base> previous;
  if (is_base_intact(catalog)) {
    previous.emplace(catalog.folder(), *record, model.model.dimensions());
  }
  const bool keeps_model = read_model_record(catalog).value_or(ModelRecord{}).id == model.id;
  BaseRecord base =
      Base::write(catalog, model.model, current + 1, previous ? &*previous : nullptr, keeps_model);
  return {std::move(model), count_tracks(catalog), std::move(base), list_removed_rows(catalog)};
}

}  // namespace

void publish_base(Catalog& catalog, const std::function<NamedModel()>& choose_model,
                  const std::function<void(const NamedModel&, const ModelRecord&)>& write_rest) {
  const Draft draft = write_draft(catalog, choose_model);
  {
    WriteTransaction transaction(catalog);
    write_rest(draft.model, {draft.model.id, draft.track_count, draft.base.last_row});
    write_base(catalog, draft.base, draft.removed);
    transaction.commit();
  }
  Base::keep_only(catalog.folder(), draft.base.generation);
}

void compact(Catalog& catalog) {
  publish_base(catalog, [&] { return read_model(catalog).value(); }, [](auto&&...) {});
}

Repair repair_base(Catalog& catalog) {
  const FileLock lock = lock_for_upkeep(catalog);
  if (!read_model_record(catalog) || is_base_intact(catalog)) return Repair::not_needed;
  log_warning("the index files are missing or damaged: rebuilding them");
  compact(catalog);
  return Repair::rebuilt;
}

}  // namespace akin
