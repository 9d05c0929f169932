#include "server/gate/gate.h"

#include <google/protobuf/message.h>

#include <chrono>
#include <format>
#include <optional>

#include "common/catalog/derived.h"
#include "common/catalog/tracks.h"
#include "common/core/log.h"
#include "server/api/fields.h"
#include "server/api/methods.h"
#include "server/api/status_codes.h"
#include "server/calls/service.h"
#include "server/calls/track_audio.h"
#include "server/gate/access_rules.h"
#include "server/messages/arguments.h"

namespace akin {
namespace {

constexpr std::size_t request_budget_bytes = 2 * max_upload_bytes;
constexpr std::size_t answer_budget_bytes = std::size_t{512} << 20;

/// Tracks being played as WAV. Each holds a few megabytes, and a worker now and then.
constexpr std::size_t max_conversions = 32;

/// A request or an answer of up to this much counts against no budget of memory, so large ones
/// never keep it out.
constexpr std::size_t small_bytes = 1 << 20;

/// What an item of an answer takes as a message, and then as JSON or on the wire, by measurement.
std::size_t memory_for_item(std::size_t wire_bytes) { return 1024 + 4 * wire_bytes; }

/// For `Caller::make_room`.
std::function<void(std::size_t)> room_in(Budget::Share& share, std::atomic<std::size_t>& total) {
  return [&share, &total](std::size_t wire_bytes) {
    const std::size_t bytes = memory_for_item(wire_bytes);
    const std::size_t so_far = total += bytes;
    if (so_far > answer_budget_bytes) {
      throw Error(Error::Kind::too_large,
                  std::format("the answer would take over {} MiB: ask for fewer tracks at once",
                              answer_budget_bytes >> 20));
    }
    if (so_far > small_bytes) share.add(bytes);
  };
}

}  // namespace

Gate::Gate(Service& service, GateOptions options)
    : service_(service),
      options_(std::move(options)),
      write_tickets_(options_.policy.token),
      read_tickets_(options_.policy.read_token),
      queries_(options_.max_queries, "queries"),
      uploads_(max_uploads, "uploads"),
      writes_(max_writes, "writes"),
      listeners_(max_listeners, "tracks being played"),
      conversions_(max_conversions, "conversions to WAV"),
      request_bytes_(request_budget_bytes, "large uploads"),
      answer_bytes_(answer_budget_bytes, "large answers") {}

Gate::Answer Gate::call(const Arrival& arrival) {
  const auto start = std::chrono::steady_clock::now();
  const auto record = [&](std::string_view code) {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    metrics_.count_call(arrival.method.name(), std::string(code), taken.count());
    log_debug(std::format("{} {} in {:.1f} ms", arrival.method.name(), code, 1000 * taken.count()));
  };
  try {
    Answer response = answer(arrival);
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

Gate::Answer Gate::answer(const Arrival& arrival) {
  const Access access = options_.policy.access_for(arrival.authorization);
  const Access needed = access_needed(arrival.method);
  check_access(access, needed, arrival.method.name());
  if (needed == Access::write && options_.read_only) {
    throw Error(Error::Kind::conflict,
                arrival.method.name() + " is refused: this server is read-only");
  }

  // A request that is slow to arrive holds what it has sent, and no place among the calls.
  Budget::Share request_memory(request_bytes_);
  const std::unique_ptr<Message> request = new_message(arrival.method.input_type());
  arrival.receive(*request, [&](std::size_t bytes) {
    if (bytes > request_budget_bytes)
      throw Error(Error::Kind::too_large, "the request has too many fields");
    if (bytes > std::max(small_bytes, request_memory.held()))
      request_memory.add(bytes - request_memory.held());
  });
  check_fields(*request, access);

  const bool is_upload = request_memory.held() > 0 || audio_bytes(*request) > 0;
  Budget::Share place(needed == Access::write ? writes_ : is_upload ? uploads_ : queries_);
  place.add(1);

  Answer response{new_message(arrival.method.output_type()),
                  std::make_shared<Budget::Share>(answer_bytes_)};
  std::atomic<std::size_t> answer_bytes = 0;
  const TicketSigner& tickets = access == Access::write ? write_tickets_ : read_tickets_;
  service_.call(*request, *response.message,
                {access, arrival.has_given_up,
                 [&](const std::string& track_id) { return tickets.issue(track_id); },
                 room_in(*response.memory, answer_bytes)});
  redact(*response.message, access);
  return response;
}

void Gate::check_ticket(std::string_view ticket, const std::string& track_id) const {
  // Anyone could sign with an empty token, which matters unless anyone may do anything.
  const AccessPolicy& policy = options_.policy;
  if ((policy.is_open() || !policy.token.empty()) && write_tickets_.honours(ticket, track_id))
    return;
  if (!policy.read_token.empty() && read_tickets_.honours(ticket, track_id)) return;
  throw Error(Error::Kind::forbidden,
              "ticket: it has expired, or is not for this track; GetPreviews gives a new one");
}

Track Gate::track_for(const Listener& listener, const std::string& track_id) {
  if (listener.ticket.empty()) {
    check_access(options_.policy.access_for(listener.authorization), Access::read, "audio");
  } else {
    check_ticket(listener.ticket, track_id);
  }
  Track track = service_.searcher().read_catalog([&](Catalog& catalog) {
    return read_track(catalog, require_track(catalog, "id", track_id));
  });
  check_has_audio(track);
  return track;
}

Bytes Gate::picture(const Listener& listener, const std::string& track_id) {
  const Track track = track_for(listener, track_id);
  Budget::Share place(queries_);
  place.add(1);
  return service_.workers().run({.audio = track.path, .product = Product::picture});
}

Input Gate::audio(const Listener& listener, const std::string& track_id, bool as_wav) {
  const Track track = track_for(listener, track_id);
  const bool converts = as_wav || track.cue_number != 0;
  Input audio = converts ? wav_of(track, service_.workers()) : file_input(track.path);
  const auto hold_while_open = [&](Budget& budget) {
    const auto place = std::make_shared<Budget::Share>(budget);
    place->add(1);
    audio.read = [place, read = std::move(audio.read)](auto... where) { return read(where...); };
  };
  hold_while_open(listeners_);
  if (converts) hold_while_open(conversions_);
  return audio;
}

bool Gate::is_healthy() {
  try {
    // With no stored model, a snapshot would fit one and embed every track.
    Searcher& searcher = service_.searcher();
    if (searcher.read_catalog(read_model_record))
      searcher.read([](View& /*view*/) { return true; });
  } catch (const std::exception& failure) {
    if (was_healthy_.exchange(false)) log_error(std::string("not serving: ") + failure.what());
    return false;
  }
  if (!was_healthy_.exchange(true)) log_info("serving again");
  return true;
}

std::string Gate::metrics_report(std::string_view authorization) {
  options_.policy.access_for(authorization);
  const auto measure = [&](Catalog& catalog) {
    const ModelRecord model = read_model_record(catalog).value_or(ModelRecord{});
    return Metrics::Levels{
        count_tracks(catalog),
        model.id,
        model.track_count,
        {{"query", queries_.used()},
         {"upload", uploads_.used()},
         {"write", writes_.used()},
         {"audio", listeners_.used()}},
        {{"requests", request_bytes_.used()}, {"answers", answer_bytes_.used()}}};
  };
  try {
    return metrics_.report(service_.searcher().read_catalog(measure));
  } catch (const Error& error) {
    throw redacted(authorization, error);
  }
}

}  // namespace akin
