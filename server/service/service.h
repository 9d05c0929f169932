#pragma once

#include <filesystem>
#include <memory>

#include "server/service/api.h"

namespace akin {

struct Backend;
struct WorkerOptions;

/// Answers every call from a catalogue, in this process. The CLI and each network front share it.
class Service : public Api {
 public:
  /// Throws as opening a `Catalog` does.
  Service(const std::filesystem::path& folder, const WorkerOptions& workers);
  ~Service() override;

  void call(const Message& request, Message& response) override;

 private:
  std::unique_ptr<Backend> backend_;
};

}  // namespace akin
