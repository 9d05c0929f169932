#include "indexer/upkeep/check.h"

#include <print>

#include "akin/v1/reports.pb.h"
#include "client/commands/commands.h"
#include "client/output/listings.h"
#include "common/catalog/checksums.h"
#include "common/core/error.h"
#include "common/core/text.h"
#include "common/snapshot/publish.h"

namespace akin {
namespace {

v1::Check to_message(const CheckReport& report) {
  v1::Check message;
  message.set_tracks(report.tracks);
  for (const std::string& problem : report.problems) message.add_problems(to_utf8(problem));
  return message;
}

struct Check {
  bool rebuild = false;
  bool accept = false;

  static CommandInfo info() {
    return {"check", "Verify the database, the fingerprints, the model and the index files",
            "akin check --db /backups/akin", CommandInfo::Reach::local};
  }

  void declare(Command& command) {
    command.flag("--repair", rebuild, "First rebuild the index files if they are damaged");
    command.flag("--accept", accept,
                 "First take the database as it stands, and make new checksums");
  }

  void run(const Context& context) const {
    Catalog catalog(context.catalog_folder());
    if (rebuild) repair_base(catalog);
    if (accept) {
      WriteTransaction transaction(catalog);
      reset_checksums(catalog);
      transaction.commit();
    }
    const CheckReport report = check(catalog);
    if (context.json) {
      print_json(to_message(report));
    } else {
      for (const std::string& problem : report.problems) std::println("{}", printable(problem));
      if (report.problems.empty()) std::println("ok: {}", counted(report.tracks, "track"));
    }
    if (!report.problems.empty()) {
      throw Error(Error::Kind::corrupt, "found " + counted(report.problems.size(), "problem"));
    }
  }
};

}  // namespace

void add_check(CommandLine& commands) { commands.add<Check>(); }

}  // namespace akin
