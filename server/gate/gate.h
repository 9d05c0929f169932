#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include <atomic>
#include "common/audio/input.h"
#include "server/api/api.h"
#include "server/gate/access_policy.h"
#include "server/gate/budget.h"
#include "server/gate/metrics.h"
#include "server/gate/tickets.h"

namespace google::protobuf {
class MethodDescriptor;
}

namespace akin {

class Service;
struct Track;

struct GateOptions {
  AccessPolicy policy;
  bool read_only = false;
  std::size_t max_queries = 64;  ///< In progress at once. Uploads and writes are counted apart.
};

/// What stands between the network and the service, for every front alike: access control, limits
/// on work in progress, and metrics. Thread-safe.
class Gate {
 public:
  /// Queries that bring audio, or are as large.
  static constexpr std::size_t max_uploads = 16;
  static constexpr std::size_t max_writes = 64;
  /// Tracks being played, or paused.
  static constexpr std::size_t max_listeners = 128;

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

  /// Keep it until it has been sent.
  struct Answer {
    std::unique_ptr<Message> message;
    std::shared_ptr<Budget::Share> memory;
  };

  /// `service` must outlive the gate.
  Gate(Service& service, GateOptions options);

  const GateOptions& options() const { return options_; }
  /// The most calls of all kinds that it lets in at once.
  std::size_t max_calls() const { return options_.max_queries + max_uploads + max_writes; }

  /// Throws `Error`. A caller who may not make the call is refused before `receive`.
  Answer call(const Arrival& arrival);

  struct Listener {
    std::string authorization;
    std::string ticket;  ///< From `GetPreviews`. If there is one, it stands in for a token.
  };

  /// A track's indexed file. A cue entry comes as a WAV file of its own stretch, as does any track
  /// with `as_wav`. Throws `not_found` if the server has no audio for it.
  Input audio(const Listener& listener, const std::string& track_id, bool as_wav);

  /// The same for the picture in its file, which is empty if there is none.
  Bytes picture(const Listener& listener, const std::string& track_id);

  /// Whether the catalogue can be queried. It logs why not, when that changes.
  bool is_healthy();

  Metrics& metrics() { return metrics_; }
  std::string metrics_report(std::string_view authorization);

 private:
  Answer answer(const Arrival& arrival);
  Track track_for(const Listener& listener, const std::string& track_id);
  void check_ticket(std::string_view ticket, const std::string& track_id) const;
  Error redacted(std::string_view authorization, const Error& error) const;

  Service& service_;
  const GateOptions options_;
  // A caller's tickets are signed with its own token, so a reader learns nothing of the other.
  const TicketSigner write_tickets_;
  const TicketSigner read_tickets_;

  Budget queries_;
  Budget uploads_;
  Budget writes_;
  Budget listeners_;
  Budget conversions_;
  Budget request_bytes_;
  Budget answer_bytes_;

  std::atomic<bool> was_healthy_ = true;
  Metrics metrics_;
};

}  // namespace akin
