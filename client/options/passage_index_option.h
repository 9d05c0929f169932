#pragma once

#include <optional>
#include <string>

#include "client/command_line.h"
#include "common/catalog/catalog.h"

namespace akin {

/// `--passage-index on|off`, for the commands that build the index files.
class PassageIndexOption {
 public:
  void declare(Command& command) {
    command.choice("--passage-index", chosen_, {"on", "off"},
                   "From now on, keep or do without the index that `versions` needs");
  }

  std::optional<bool> value() const {
    return chosen_.empty() ? std::nullopt : std::optional(chosen_ == "on");
  }

  void apply(Catalog& catalog) const {
    if (chosen_.empty()) return;
    WriteTransaction transaction(catalog);
    catalog.set_index_passages(chosen_ == "on");
    transaction.commit();
  }

 private:
  std::string chosen_;
};

}  // namespace akin
