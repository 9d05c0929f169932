#pragma once

#include <memory>
#include <string>

namespace akin {

/// What the server has done, for Prometheus. Thread-safe.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  void count_call(const std::string& call, const std::string& code, double seconds);

  /// In Prometheus's text format.
  std::string report(std::size_t tracks);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace akin
