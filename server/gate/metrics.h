#pragma once

#include <map>
#include <memory>
#include <string>

namespace akin {

/// What the server has done, for Prometheus. Thread-safe.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  void count_call(const std::string& call, const std::string& code, double seconds);

  void start_upkeep();
  /// `kind` is a word, such as "refit".
  void end_upkeep(const std::string& kind, bool succeeded);

  /// What is measured only when a report is asked for.
  struct Levels {
    std::size_t tracks = 0;
    std::string model_id;  ///< Empty if there is no model yet.
    std::size_t model_tracks = 0;
    std::map<std::string, std::size_t> calls_in_flight;  ///< By kind.
    std::map<std::string, std::size_t> held_bytes;       ///< By use.
  };

  /// In Prometheus's text format.
  std::string report(const Levels& levels);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace akin
