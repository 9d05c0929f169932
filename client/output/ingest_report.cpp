#include "client/output/ingest_report.h"

#include <format>

#include "akin/v1/reports.pb.h"
#include "client/output/listings.h"
#include "common/core/log.h"
#include "common/core/text.h"

namespace akin {

IngestListener report_to(ProgressBar& bar) {
  const auto on_progress = [&bar](std::size_t done, std::size_t total) {
    done < total ? bar.update(done, total) : bar.hide();
  };
  const auto on_skipped = [&bar](const SkippedFile& file) {
    bar.hide();
    log_warning("skipped " + file.path + ": " + file.reason);
  };
  return {on_progress, on_skipped};
}

void report_tally(const Tally& tally, bool as_json) {
  if (as_json) {
    v1::Indexing message;
    message.set_added(tally.added);
    message.set_updated(tally.updated);
    message.set_moved(tally.moved);
    message.set_unchanged(tally.unchanged);
    message.set_skipped(tally.skipped);
    message.set_left_out(tally.left_out);
    message.set_topped_up(tally.topped_up);
    print_json(message);
  }
  log_info(std::format("{} added, {} updated, {} moved, {} unchanged, {} skipped", tally.added,
                       tally.updated, tally.moved, tally.unchanged, tally.skipped));
  if (tally.topped_up > 0) log_info("topped up " + counted(tally.topped_up, "fingerprint"));
  if (tally.left_out > 0) {
    log_info("left out " + counted(tally.left_out, "removed track") +
             "; to bring one back, name its file to `akin index`");
  }
}

}  // namespace akin
