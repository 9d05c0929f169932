#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/audio/input.h"
#include "server/api/api.h"
#include "server/gate/access_policy.h"
#include "server/gate/budget.h"
#include "server/gate/metrics.h"

namespace google::protobuf {
class MethodDescriptor;
}

namespace akin {

class Service;

struct GateOptions {
  AccessPolicy policy;
  bool read_only = false;
  std::size_t max_queries = 64;  ///< In progress at once. Uploads are counted apart.
};

/// What stands between the network and the service, for every front alike: access control, limits
/// on work in progress, and metrics. Thread-safe.
class Gate {
 public:
  /// Small uploads may be this many at once, and large ones fewer.
  static constexpr std::size_t max_uploads = 16;

  /// Once a server is told to stop, calls in progress have this long.
  static constexpr std::chrono::seconds drain_time{10};

  /// Takes the memory that a request needs so far, and throws if there is no room for it.
  using ReportSize = std::function<void(std::size_t total_bytes)>;

  /// A call as a front sees it arrive.
  struct Arrival {
    const google::protobuf::MethodDescriptor& method;
    std::string authorization;
    std::function<bool()> has_given_up;

    /// Reads and parses the request. It reports each size before it takes that much memory.
    std::function<void(Message& request, const ReportSize&)> receive;
  };

  /// `service` must outlive the gate.
  Gate(Service& service, GateOptions options);

  const GateOptions& options() const { return options_; }
  /// The most calls of all kinds that it lets in at once.
  std::size_t max_calls() const { return options_.max_queries + max_uploads; }

  /// Throws `Error`. A caller who may not make the call is refused before `receive`.
  std::unique_ptr<Message> call(const Arrival& arrival);

  struct Listener {
    std::string authorization;
    std::string ticket;  ///< From `GetPreviews`. If there is one, it stands in for a token.
  };

  /// A track's indexed file. A cue entry comes as a WAV file of its own stretch, as does any track
  /// with `as_wav`. Throws `not_found` if the server has no audio for it.
  Input audio(const Listener& listener, const std::string& track_id, bool as_wav);

  std::string metrics_report(std::string_view authorization);

 private:
  std::unique_ptr<Message> answer(const Arrival& arrival);
  Error redacted(std::string_view authorization, const Error& error) const;

  Service& service_;
  const GateOptions options_;
  Budget queries_;
  Budget upload_bytes_;
  Budget conversions_;
  Metrics metrics_;
};

}  // namespace akin
