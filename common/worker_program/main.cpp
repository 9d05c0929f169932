// usage: akin-worker MEMORY_BYTES
// Answers jobs on the socket that is its standard input, until that closes.

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>
#include <utility>

#include "common/core/resources.h"
#include "common/core/text.h"
#include "common/decode/clip.h"
#include "common/decode/stereo.h"
#include "common/fingerprint/pretrained_output.h"
#include "common/worker_program/analyse.h"
#include "common/workers/channel.h"
#include "common/workers/job.h"

namespace akin {
namespace {

using Clock = std::chrono::steady_clock;

void limit_memory([[maybe_unused]] rlim_t bytes) {
#ifndef AKIN_SANITIZED  // The sanitizers reserve terabytes.
  const rlimit limit{bytes, bytes};
  ::setrlimit(RLIMIT_DATA, &limit);  // Fails only if a lower limit is already in force.
#endif
}

/// A parent that is killed outright cannot stop its workers, and one of them may be stuck.
/// `end_with_parent` would not do: a worker outlives the thread that started it.
void exit_with_parent() {
  std::thread([] {
    pollfd parent{.fd = STDIN_FILENO, .events = POLLRDHUP};
    if (TEMP_FAILURE_RETRY(::poll(&parent, 1, -1)) > 0) std::_Exit(0);
  }).detach();
}

/// Tells the parent, as reading goes on, that this job is still alive.
Input with_heartbeat(Input input, Channel& channel) {
  input.read = [read = std::move(input.read), &channel, last = Clock::now()](
                   std::int64_t offset, std::span<std::byte> out) mutable {
    if (Clock::now() - last > heartbeat_interval) {
      channel.send({});
      last = Clock::now();
    }
    return read(offset, out);
  };
  return input;
}

Bytes make_product(const Job& job, const Input& input) {
  switch (job.product) {
    case Product::analysis:
      return encode(job.summary_only ? FileAnalysis{summarise(input, *job.summary_only)}
                                     : analyse_file(input, job.settings, job.starts_seconds));
    case Product::network_trial:
      try_network(job.settings.network.value());
      return {};
    case Product::survey:
      return encode(survey(input));
    case Product::picture:
      return read_picture(input);
    case Product::detail:
      return encode(find_detail(input, job.settings.excerpt.value()));
    case Product::stereo:
      return decode_stereo(input, job.settings.excerpt.value());
    case Product::clip:
      return make_clip(input, job.settings.excerpt.value());
  }
  std::unreachable();
}

Bytes answer(const Job& job, Channel& channel) {
  try {
    const auto* path = std::get_if<std::filesystem::path>(&job.audio);
    const Input input = with_heartbeat(
        path ? file_input(*path) : memory_input(std::get<ByteView>(job.audio)), channel);
    return encode_answer(make_product(job, input));
  } catch (const Error& error) {
    return encode_answer(error);
  } catch (const std::bad_alloc&) {
    return encode_answer(Error(Error::Kind::decoder_failed, "the decoder ran out of memory"));
  }
}

void run_worker(rlim_t memory_bytes) {
  ::prctl(PR_SET_NAME, "akin-worker");  // It was started through a descriptor, not by name.
  // These reach the whole process group, and the parent decides how work ends.
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGTERM, SIG_IGN);
  exit_with_parent();
  limit_memory(memory_bytes);
  keep_freed_memory();

  Channel channel{Descriptor(STDIN_FILENO)};
  while (const std::optional<Bytes> message = channel.receive()) {
    if (!channel.send(answer(decode_job(*message), channel))) break;
  }
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) {
  akin::run_worker(akin::parse_number<rlim_t>(arguments[count - 1]).value_or(RLIM_INFINITY));
}
