#include "common/workers/worker_pool.h"

#include <fcntl.h>
#include <sys/socket.h>

#include <array>

#include <algorithm>
#include "common/fingerprint/analysis_blocks.h"
#include "common/workers/channel.h"

namespace akin {
namespace {

/// Several times what the longest allowed file or the largest upload needs.
constexpr std::size_t most_worker_bytes = std::size_t{3} << 30;
/// Enough for hours of audio.
constexpr std::size_t least_worker_bytes = std::size_t{384} << 20;

/// Workers together stay under the limit, so that the one that meets a bad file fails alone. Past
/// it, the kernel may kill every process in the container. A quarter is left for this process.
std::size_t memory_for_workers(const WorkerOptions& options) {
  return options.memory_bytes / 4 * 3;
}

WorkerOptions fitted_to_memory(WorkerOptions options) {
  options.count =
      std::clamp<std::size_t>(memory_for_workers(options) / least_worker_bytes, 1, options.count);
  return options;
}

std::string memory_argument(const WorkerOptions& options) {
  return std::to_string(std::min(memory_for_workers(options) / options.count, most_worker_bytes));
}

std::array<Descriptor, 2> make_socket_pair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("cannot start a worker");
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::expected<Descriptor, Error> open_program(const std::filesystem::path& path) {
  try {
    return Descriptor(path, O_PATH);
  } catch (const Error& error) {
    return std::unexpected(
        Error(Error::Kind::internal, std::string("akin is not wholly installed: ") + error.what()));
  }
}

}  // namespace

class WorkerPool::Worker {
 public:
  Worker(const Descriptor& program, const WorkerOptions& options,
         std::array<Descriptor, 2> ends = make_socket_pair())
      : process_(program, {options.program.filename(), memory_argument(options)}, ends[0]),
        channel_(std::move(ends[1])) {
    channel_.set_timeout(options.progress_timeout);
    if (options.niceness > 0) process_.lower_priority(options.niceness);
  }

  /// False if the worker has died.
  bool send(ByteView question) { return channel_.send(question); }

  Bytes await_answer(const std::function<void()>& on_progress) {
    while (std::optional<Bytes> message = channel_.receive()) {
      if (!message->empty()) return std::move(*message);
      on_progress();
    }
    throw Error(Error::Kind::decoder_failed, "the decoder crashed");
  }

 private:
  ChildProcess process_;
  Channel channel_;
};

WorkerPool::WorkerPool(WorkerOptions options)
    : options_(fitted_to_memory(std::move(options))), program_(open_program(options_.program)) {}

WorkerPool::~WorkerPool() = default;

FileAnalysis WorkerPool::analyse_file(const Job& job) { return decode_file_analysis(run(job)); }

Analysis WorkerPool::analyse(const Job& job) {
  return std::move(analyse_file(job).tracks.at(0)).value();
}

void WorkerPool::try_network(const PretrainedNetwork& network) {
  run({.audio = ByteView(), .settings = {.network = network}, .product = Product::network_trial});
}

Bytes WorkerPool::run(const Job& job) {
  if (!program_) throw program_.error();
  const Bytes question = encode(job);
  Bytes answer;
  std::unique_ptr<Worker> worker = take(job.on_progress);
  try {
    // A worker that died while it was idle is no fault of this job's.
    if (!worker || !worker->send(question)) {
      worker = std::make_unique<Worker>(*program_, options_);
      worker->send(question);
    }
    answer = worker->await_answer(job.on_progress);
  } catch (...) {
    worker.reset();
    give_back(nullptr);
    throw;
  }
  give_back(std::move(worker));
  return decode_answer(answer);
}

std::unique_ptr<WorkerPool::Worker> WorkerPool::take(const std::function<void()>& on_progress) {
  std::unique_lock lock(mutex_);
  while (!freed_.wait_for(lock, heartbeat_interval, [&] { return busy_ < options_.count; })) {
    on_progress();
  }
  ++busy_;
  if (idle_.empty()) return nullptr;
  std::unique_ptr<Worker> worker = std::move(idle_.back());
  idle_.pop_back();
  return worker;
}

void WorkerPool::give_back(std::unique_ptr<Worker> worker) {
  const std::scoped_lock lock(mutex_);
  --busy_;
  if (worker) idle_.push_back(std::move(worker));
  freed_.notify_one();
}

}  // namespace akin
