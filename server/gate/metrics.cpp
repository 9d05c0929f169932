#include "server/gate/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace akin {

using namespace prometheus;

struct Metrics::State {
  Registry registry;
  Family<Counter>& calls =
      BuildCounter().Name("akin_calls_total").Help("Calls, by status code").Register(registry);
  Family<Histogram>& seconds =
      BuildHistogram().Name("akin_call_seconds").Help("Time to answer a call").Register(registry);
  Family<Counter>& upkeep_runs = BuildCounter()
                                     .Name("akin_upkeep_total")
                                     .Help("Runs of upkeep, by kind and outcome")
                                     .Register(registry);
  Gauge& upkeep_running = BuildGauge()
                              .Name("akin_upkeep_running")
                              .Help("1 while upkeep runs")
                              .Register(registry)
                              .Add({});
};

Metrics::Metrics() : state_(std::make_unique<State>()) {}
Metrics::~Metrics() = default;

void Metrics::count_call(const std::string& call, const std::string& code, double seconds) {
  static const Histogram::BucketBoundaries buckets = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                                                      0.1,   0.25,   0.5,   1,    2.5,   10};
  state_->calls.Add({{"call", call}, {"code", code}}).Increment();
  state_->seconds.Add({{"call", call}}, buckets).Observe(seconds);
}

void Metrics::start_upkeep() { state_->upkeep_running.Set(1); }

void Metrics::end_upkeep(const std::string& kind, bool succeeded) {
  state_->upkeep_running.Set(0);
  state_->upkeep_runs.Add({{"kind", kind}, {"outcome", succeeded ? "ok" : "failed"}}).Increment();
}

std::string Metrics::report(const Levels& levels) {
  Registry now;
  const auto gauges = [&](const char* name, const char* help) -> Family<Gauge>& {
    return BuildGauge().Name(name).Help(help).Register(now);
  };
  gauges("akin_tracks", "Tracks in the catalogue").Add({}).Set(levels.tracks);
  gauges("akin_model_tracks", "Tracks when the model was fitted").Add({}).Set(levels.model_tracks);
  if (!levels.model_id.empty()) {
    gauges("akin_model_info", "The model that scores come from")
        .Add({{"model_id", levels.model_id}})
        .Set(1);
  }
  for (const auto& [kind, count] : levels.calls_in_flight) {
    gauges("akin_calls_in_flight", "Calls in progress").Add({{"kind", kind}}).Set(count);
  }
  for (const auto& [use, bytes] : levels.held_bytes) {
    gauges("akin_held_bytes", "Memory that calls in progress hold").Add({{"use", use}}).Set(bytes);
  }
  return TextSerializer().Serialize(state_->registry.Collect()) +
         TextSerializer().Serialize(now.Collect());
}

}  // namespace akin
