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

/// Returns the generation whose files stay.
std::int64_t delete_unused_files(Catalog& catalog) {
  const std::int64_t generation = read_base_record(catalog).value_or(BaseRecord{}).generation;
  if (catalog.is_current()) Base::keep_only(catalog.folder(), generation);
  return generation;
}

Draft write_draft(Catalog& catalog, const std::function<NamedModel()>& choose_model) {
  const ReadTransaction transaction(catalog);
  NamedModel model = choose_model();
  const std::int64_t current =
      delete_unused_files(catalog);  // An interrupted run may have left some.
  const std::unique_ptr<Base> previous = open_intact_base(catalog);
  const bool keeps_model = read_model_record(catalog).value_or(ModelRecord{}).id == model.id;
  BaseRecord base = Base::write(catalog, model.model, current + 1, previous.get(), keeps_model);
  return {std::move(model), count_tracks(catalog), std::move(base), list_removed_rows(catalog)};
}

}  // namespace

void publish_base(Catalog& catalog, const std::function<NamedModel()>& choose_model,
                  const std::function<void(const NamedModel&, const ModelRecord&)>& write_rest) {
  try {
    const Draft draft = write_draft(catalog, choose_model);
    WriteTransaction transaction(catalog);
    write_rest(draft.model, {draft.model.id, draft.track_count, draft.base.last_row});
    write_base(catalog, draft.base, draft.removed);
    transaction.commit();
  } catch (...) {
    delete_unused_files(catalog);  // They may be what has filled the disk.
    throw;
  }
  delete_unused_files(catalog);
}

void compact(Catalog& catalog) {
  publish_base(catalog, [&] { return read_model(catalog).value(); }, [](auto&&...) {});
}

Repair repair_base(Catalog& catalog) {
  const FileLock lock = lock_for_upkeep(catalog);
  if (const ReadTransaction transaction(catalog);
      !read_model(catalog) || open_intact_base(catalog)) {
    return Repair::not_needed;
  }
  log_warning("the index files are missing or damaged: rebuilding them");
  compact(catalog);
  return Repair::rebuilt;
}

}  // namespace akin
