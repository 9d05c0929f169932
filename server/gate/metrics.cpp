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
  Gauge& tracks =
      BuildGauge().Name("akin_tracks").Help("Tracks in the catalogue").Register(registry).Add({});
};

Metrics::Metrics() : state_(std::make_unique<State>()) {}
Metrics::~Metrics() = default;

void Metrics::count_call(const std::string& call, const std::string& code, double seconds) {
  static const Histogram::BucketBoundaries buckets = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05,
                                                      0.1,   0.25,   0.5,   1,    2.5,   10};
  state_->calls.Add({{"call", call}, {"code", code}}).Increment();
  state_->seconds.Add({{"call", call}}, buckets).Observe(seconds);
}

std::string Metrics::report(std::size_t tracks) {
  state_->tracks.Set(tracks);
  return TextSerializer().Serialize(state_->registry.Collect());
}

}  // namespace akin
