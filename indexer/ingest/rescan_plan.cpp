#include "indexer/ingest/rescan_plan.h"

#include <algorithm>

#include <format>
#include "common/catalog/scan_memory.h"
#include "indexer/ingest/overrides.h"

namespace akin {
namespace {

/// Each once, in order of path.
std::vector<KnownFile> records_under(Catalog& catalog, const std::set<std::string>& roots) {
  if (roots.size() == 1) return list_known_files(catalog, *roots.begin());
  std::vector<KnownFile> records;
  for (const std::string& root : roots) {
    records.append_range(list_known_files(catalog, root));
  }
  std::ranges::sort(records, {}, [](const KnownFile& f) { return std::tie(f.path, f.number); });
  records.erase(std::unique(records.begin(), records.end()), records.end());
  return records;
}

/// A file can change and keep its size and time, so one that is named is always read.
bool is_unchanged(const FoundFile& file, FileStamp known) {
  if (file.named && !file.sheet_unknown) return false;
  if (file.sheet_unknown) known.sheet_hash = file.stamp.sheet_hash;
  return known == file.stamp;
}

class Planner {
 public:
  Planner(Catalog& catalog, const MetadataTable& table, bool retry)
      : catalog_(catalog),
        table_(table),
        retry_(retry),
        removals_(count_removals(catalog)),
        displaced_(list_displaced_files(catalog)),
        damaged_(retry ? list_damaged_files(catalog) : std::set<FileNumber>()),
        to_top_up_(list_files_to_top_up(catalog)),
        cut_(list_cut_files(catalog)) {}

  /// `records` are those at the file's path.
  void add(const FoundFile& file, std::span<const KnownFile> records) {
    const auto current = std::ranges::find(records, false, &KnownFile::replaced);
    const bool unchanged = current != records.end() && is_unchanged(file, current->stamp);
    for (const KnownFile& record : records) {
      if (record.replaced || !unchanged) plan.perhaps_missing.push_back(record.number);
    }
    if (current != records.end() && current->stamp == file.stamp && is_retried(*current)) {
      plan.to_analyse.push_back(&file);
    } else if (unchanged) {
      add_unchanged(file, *current);
    } else {
      (records.empty() ? plan.unknown : plan.changed).push_back(&file);
    }
  }

  RescanPlan plan;

 private:
  bool is_retried(const KnownFile& known) const {
    return retry_ && (known.skipped || damaged_.contains(known.number));
  }

  void add_unchanged(const FoundFile& file, const KnownFile& known) {
    const auto removed = removals_.find(known.number);
    const std::size_t left_out = removed == removals_.end() ? 0 : removed->second;
    if (to_top_up_.contains(known.number)) {
      return plan.to_analyse.push_back(&file);
    }
    if (known.skipped) {
      ++plan.settled.skipped;
      return;
    }
    const bool is_one_track = !cut_.contains(known.number) && left_out == 0;
    const std::size_t tracks = is_one_track ? 1 : list_tracks_of(catalog_, known.number).size();
    plan.settled.left_out += left_out;
    if (const auto taken = displaced_.find(known.number); taken != displaced_.end()) {
      plan.displaced.push_back(
          {file.path,
           std::format("an upload has taken its id '{}'; name the file to index it under another",
                       taken->second)});
    }
    const Overrides* overrides = table_.find(file.identity);
    if (overrides != nullptr && differs_from_stored(catalog_, known.number, *overrides)) {
      plan.to_override.emplace_back(known.number, overrides);
      plan.settled.updated += tracks;
    } else {
      plan.settled.unchanged += tracks;
    }
  }

  Catalog& catalog_;
  const MetadataTable& table_;
  const bool retry_;
  const std::map<FileNumber, std::size_t> removals_;
  const std::map<FileNumber, std::string> displaced_;
  const std::set<FileNumber> damaged_;
  const std::set<FileNumber> to_top_up_;
  const std::set<FileNumber> cut_;
};

}  // namespace

RescanPlan plan_rescan(Catalog& catalog, const Scan& scan, const MetadataTable& table, bool retry) {
  const ReadTransaction transaction(catalog);
  Planner planner(catalog, table, retry);
  const std::vector<KnownFile> records = records_under(catalog, scan.roots);
  std::vector<FileNumber>& unseen = planner.plan.perhaps_missing;
  auto next = records.begin();
  for (const FoundFile& file : scan.files) {
    for (; next != records.end() && next->path < file.path; ++next) unseen.push_back(next->number);
    const auto first = next;
    while (next != records.end() && next->path == file.path) ++next;
    planner.add(file, {first, next});
  }
  for (; next != records.end(); ++next) unseen.push_back(next->number);
  return std::move(planner.plan);
}

}  // namespace akin
