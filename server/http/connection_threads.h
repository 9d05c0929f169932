#pragma once

#include <httplib.h>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace akin {

/// A thread for each connection, up to a limit, past which new ones wait in the kernel. With the
/// library's fixed pool, a few idle connections would keep every other caller waiting.
class ConnectionThreads final : public httplib::TaskQueue {
 public:
  explicit ConnectionThreads(std::size_t limit) : limit_(limit) {}

  void enqueue(std::function<void()> serve) override {
    std::unique_lock lock(mutex_);
    ended_.wait(lock, [&] { return running_ < limit_; });
    ++running_;
    std::thread([this, serve = std::move(serve)] {
      serve();
      const std::scoped_lock ending(mutex_);
      --running_;
      ended_.notify_all();
    }).detach();
  }

  void shutdown() override {
    std::unique_lock lock(mutex_);
    ended_.wait(lock, [&] { return running_ == 0; });
  }

 private:
  const std::size_t limit_;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::size_t running_ = 0;
};

}  // namespace akin
