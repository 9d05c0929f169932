#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/audio/input.h"
#include "server/service/access_policy.h"
#include "server/service/api.h"
#include "server/service/budget.h"
#include "server/service/metrics.h"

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

  /// A call as a front sees it arrive.
  struct Arrival {
    const google::protobuf::MethodDescriptor& method;
    std::string authorization;
    std::function<bool()> has_given_up;

    /// Returns the request, reading it first if the front streams it. It reports the bytes of a
    /// streamed request as they arrive, to a function that throws if there is no room for them.
    std::function<const Message&(const std::function<void(std::size_t total)>&)> receive;
  };

  /// `service` must outlive the gate.
  Gate(Service& service, GateOptions options);

  const GateOptions& options() const { return options_; }

  /// Fills `response`, or throws `Error`. A caller who is refused is refused before `receive`.
  void call(const Arrival& arrival, Message& response);

  struct Listener {
    std::string authorization;
    std::string ticket;  ///< From `GetPreviews`. If there is one, it stands in for a token.
  };

  /// A track's indexed file. A cue entry comes as a WAV file of its own stretch, as does any track
  /// with `as_wav`. Throws `not_found` if the server has no audio for it.
  Input audio(const Listener& listener, const std::string& track_id, bool as_wav);

  std::string metrics_report(std::string_view authorization);

 private:
  void answer(const Arrival& arrival, Message& response);

  Service& service_;
  const GateOptions options_;
  Budget queries_;
  Budget upload_bytes_;
  Budget conversions_;
  Metrics metrics_;
};

}  // namespace akin
