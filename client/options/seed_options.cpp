#include "client/options/seed_options.h"

#include "client/options/seed_argument.h"
#include "client/options/values.h"
#include "common/core/error.h"
#include "common/core/joined.h"
#include "common/core/log.h"
#include "common/core/text.h"

namespace akin {

void SeedOptions::declare(Command& command) {
  command.require(
      "SEED", seeds,
      "Track ids, files, folders, artist:NAME, album:NAME, text:WORDS, or words of a name");
  command.option("--weight", "W", weights, "Once for each seed, in order: its share of the answer");
  command.option("--avoid", "SEED", avoided, "Steer away from this");
  command.flag("--skip-unknown", skip_unknown,
               "Leave out seeds that the catalogue lacks, and list them");
}

v1::Seed SeedOptions::resolve(Api& api, const std::string& argument) const {
  try {
    return resolve_seed(api, argument);
  } catch (const Error& error) {
    if (!skip_unknown || error.kind() != Error::Kind::not_found) throw;
  }
  v1::Seed unknown;  // For the answer to list.
  unknown.set_track_id(to_utf8(argument));
  return unknown;
}

SeedOptions::Seeds SeedOptions::liked(Api& api) const {
  if (!weights.empty() && weights.size() != seeds.size()) {
    throw Error(Error::Kind::invalid_argument, "give --weight once for each seed, or not at all");
  }
  Seeds messages;
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    v1::Seed& seed = *messages.Add() = resolve(api, seeds[i]);
    if (!weights.empty()) seed.set_weight(to_number("--weight", weights[i]));
  }
  return messages;
}

SeedOptions::Seeds SeedOptions::disliked(Api& api) const {
  Seeds messages;
  for (const std::string& seed : avoided) *messages.Add() = resolve(api, seed);
  return messages;
}

void report_unknown(const google::protobuf::RepeatedPtrField<std::string>& names) {
  if (!names.empty()) log_warning("skipped, as not in the catalogue: " + joined(names, ", "));
}

}  // namespace akin
