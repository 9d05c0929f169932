#include "common/catalog/network_record.h"

#include <format>
#include <ostream>

#include "common/catalog/database.h"
#include "common/core/descriptor.h"
#include "common/core/error.h"
#include "common/core/staged_file.h"

namespace akin {

void adopt_network(Catalog& catalog, const PretrainedNetwork& network, ByteView weights) {
  WriteTransaction transaction(catalog);
  const std::optional<PretrainedNetwork> present = catalog.settings().network;
  if (present && present != network) {
    throw Error(
        Error::Kind::conflict,
        std::format("the catalogue in {} has {}, and cannot take {}: leave the option out, or give "
                    "--db a new folder",
                    catalog.folder().string(), present->description(), network.description()));
  }
  if (!present || !are_weights_intact(catalog)) stage_weights(catalog.folder(), weights).publish();
  if (present) return;
  catalog.database().run("INSERT INTO pretrained_network VALUES (?, 0)", network.manifest().json);
  transaction.commit();
}

StagedFile stage_weights(const std::filesystem::path& folder, ByteView weights) {
  StagedFile file(folder / weights_name);
  file.write([&](std::ostream& out) { write_bytes(out, weights); });
  give_to_folder_owner(file.unfinished_path());
  return file;
}

bool are_weights_intact(Catalog& catalog) {
  return !is_damaged([&] {
    if (const auto& network = catalog.settings().network) network->read_weights();
  });
}

std::size_t count_fitted_with_network(Catalog& catalog) {
  return catalog.database().integer("SELECT fitted_tracks FROM pretrained_network").value_or(0);
}

void set_fitted_with_network(Catalog& catalog, std::size_t tracks) {
  catalog.database().run("UPDATE pretrained_network SET fitted_tracks = ?", tracks);
}

}  // namespace akin
