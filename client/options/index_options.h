#pragma once

#include <optional>
#include <string>

#include "client/command_line.h"
#include "common/catalog/catalog.h"

namespace akin {

/// `--passage-index` and `--landmark-index`, for the commands that build the index files.
class IndexOptions {
 public:
  void declare(Command& command) {
    command.choice("--passage-index", passages_, {"on", "off"},
                   "From now on, keep or do without the index that `versions` needs");
    command.choice("--landmark-index", landmarks_, {"on", "off"},
                   "From now on, keep or do without the index that `identify` needs");
  }

  IndexChoices value() const { return {choice_in(passages_), choice_in(landmarks_)}; }

  void apply(Catalog& catalog) const {
    if (value().empty()) return;
    WriteTransaction transaction(catalog);
    catalog.choose_indexes(value());
    transaction.commit();
  }

 private:
  static std::optional<bool> choice_in(const std::string& typed) {
    return typed.empty() ? std::nullopt : std::optional(typed == "on");
  }

  std::string passages_;
  std::string landmarks_;
};

}  // namespace akin
