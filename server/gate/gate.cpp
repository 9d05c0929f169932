#include "server/gate/gate.h"

#include <google/protobuf/message.h>

#include <chrono>
#include <format>
#include <optional>

#include "common/catalog/tracks.h"
#include "common/core/log.h"
#include "server/api/fields.h"
#include "server/api/methods.h"
#include "server/api/status_codes.h"
#include "server/calls/service.h"
#include "server/calls/track_audio.h"
#include "server/gate/access_rules.h"
#include "server/gate/tickets.h"
#include "server/messages/arguments.h"

namespace akin {
namespace {

constexpr std::size_t upload_budget_bytes = 2 * max_upload_bytes;
constexpr std::size_t least_upload_share = upload_budget_bytes / Gate::max_uploads;

/// Tracks being played as WAV. Each holds a few megabytes, and a worker now and then.
constexpr std::size_t max_conversions = 32;

/// A larger request counts as an upload.
constexpr std::size_t max_query_bytes = 1 << 20;

}  // namespace

Gate::Gate(Service& service, GateOptions options)
    : service_(service),
      options_(std::move(options)),
      queries_(options_.max_queries, "queries"),
      upload_bytes_(upload_budget_bytes, "uploads"),
      conversions_(max_conversions, "conversions to WAV") {}

std::unique_ptr<Message> Gate::call(const Arrival& arrival) {
  const auto start = std::chrono::steady_clock::now();
  const auto record = [&](std::string_view code) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    metrics_.count_call(arrival.method.name(), std::string(code), taken.count());
    log_debug(std::format("{} {} in {:.1f} ms", arrival.method.name(), code, 1000 * taken.count()));
  };
  try {
    std::unique_ptr<Message> response = answer(arrival);
    record("OK");
    return response;
  } catch (const std::exception& failure) {
    const Error error = to_error(failure);
    const StatusCode& code = status_code(error.kind());
    record(code.name);
    if (code.http >= 500) log_warning(arrival.method.name() + ": " + error.what());
    throw redacted(arrival.authorization, error);
  }
}

/// Messages about the server's own faults may name its files.
Error Gate::redacted(std::string_view authorization, const Error& error) const {
  const bool is_anonymous = options_.policy.allow_anonymous && authorization.empty();
  const bool is_hidden = is_anonymous && status_code(error.kind()).http >= 500;
  return is_hidden ? Error(error.kind(), "the server could not answer") : error;
}

std::unique_ptr<Message> Gate::answer(const Arrival& arrival) {
  const Caller caller{options_.policy.access_for(arrival.authorization), arrival.has_given_up,
                      [](const std::string& track_id) { return issue_ticket(track_id); }};
  const Access needed = access_needed(arrival.method);
  check_access(caller.access, needed, arrival.method.name());
  if (needed == Access::write && options_.read_only) {
    throw Error(Error::Kind::conflict,
                arrival.method.name() + " is refused: this server is read-only");
  }

  // Neither an upload nor a request that is slow to arrive takes a place among the queries.
  Budget::Share query(queries_);
  Budget::Share upload(upload_bytes_);
  bool is_upload = false;
  const auto count_as_upload = [&](std::size_t bytes) {
    if (bytes > upload_budget_bytes) {
      throw Error(Error::Kind::too_large, "the request has too many fields");
    }
    upload.hold(std::max(bytes, least_upload_share));
    is_upload = true;
  };
  const std::unique_ptr<Message> request = new_message(arrival.method.input_type());
  arrival.receive(*request, [&](std::size_t bytes) {
    if (bytes > max_query_bytes) count_as_upload(bytes);
  });
  check_fields(*request, caller.access);
  if (const std::size_t bytes = audio_bytes(*request); bytes > 0) count_as_upload(bytes);
  if (!is_upload) query.hold(1);

  std::unique_ptr<Message> response = new_message(arrival.method.output_type());
  service_.call(*request, *response, caller);
  redact(*response, caller.access);
  return response;
}

Input Gate::audio(const Listener& listener, const std::string& track_id, bool as_wav) {
  Access access = Access::read;
  if (listener.ticket.empty()) {
    access = options_.policy.access_for(listener.authorization);
  } else {
    check_ticket(listener.ticket, track_id);
  }
  check_access(access, Access::read, "audio");
  const Track track = service_.searcher().read_catalog([&](Catalog& catalog) {
    return read_track(catalog, require_track(catalog, "id", track_id));
  });
  check_has_audio(track);
  if (!as_wav && track.cue_number == 0) return file_input(track.path);

  const auto conversion = std::make_shared<Budget::Share>(conversions_);
  conversion->hold(1);
  Input wav = wav_of(track, service_.workers());
  wav.read = [conversion, read = std::move(wav.read)](auto... place) { return read(place...); };
  return wav;
}

std::string Gate::metrics_report(std::string_view authorization) {
  options_.policy.access_for(authorization);
  try {
    return metrics_.report(service_.searcher().read_catalog(count_tracks));
  } catch (const Error& error) {
    throw redacted(authorization, error);
  }
}

}  // namespace akin
