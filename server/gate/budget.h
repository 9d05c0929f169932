#pragma once

#include <atomic>
#include <cstddef>
#include <string>

namespace akin {

/// A quantity that calls share, such as bytes of upload. Asking for more than is left fails at
/// once, so nothing queues. Thread-safe.
class Budget {
 public:
  /// Holds part of a budget until it is destroyed.
  class Share {
   public:
    explicit Share(Budget& budget) : budget_(budget) {}
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() { budget_.used_ -= held_; }

    /// Holds `amount` more, or throws `overloaded`.
    void add(std::size_t amount);
    std::size_t held() const { return held_; }

   private:
    Budget& budget_;
    std::atomic<std::size_t> held_ = 0;
  };

  /// `name` is a plural, such as "uploads".
  Budget(std::size_t total, std::string name) : total_(total), name_(std::move(name)) {}

  std::size_t used() const { return used_; }

 private:
  const std::size_t total_;
  const std::string name_;
  std::atomic<std::size_t> used_ = 0;
};

}  // namespace akin
