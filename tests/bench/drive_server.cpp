// usage: drive_server HOST:PORT CLIENTS RATE SECONDS [random] < REQUESTS
// Sends FindSimilar requests, one in JSON on each line, round and round over gRPC. At a RATE of 0
// each client asks again at once. Otherwise calls fall due evenly, or at random, and are timed
// from then.
// Prints calls a second, and the median and 99th percentile in milliseconds.

#include <algorithm>
#include <chrono>
#include <iostream>
#include <mutex>
#include <print>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "akin/v1/search.pb.h"
#include "client/network/grpc_client.h"
#include "common/core/parallel.h"
#include "server/api/json.h"

int main(int count, char** arguments) {
  using namespace akin;
  using Seconds = std::chrono::duration<double>;
  const auto now = [] { return Seconds(std::chrono::steady_clock::now().time_since_epoch()); };

  const std::size_t clients = std::stoul(arguments[2]);
  const double rate = std::stod(arguments[3]);
  const bool at_random = count > 5;
  std::vector<v1::FindSimilarRequest> requests;
  for (std::string line; std::getline(std::cin, line);) parse_json(line, requests.emplace_back());
  const std::unique_ptr<Api> api = connect_to_server(arguments[1]);
  api->ask<v1::FindSimilarResponse>(requests.back());

  std::mutex mutex;
  std::mt19937 random(1);
  std::exponential_distribution gaps;
  std::size_t sent = 0;
  std::vector<double> milliseconds;
  const Seconds start = now();
  const Seconds end = start + Seconds(std::stod(arguments[4]));
  Seconds next_due = start;
  const auto run_client = [&](std::size_t /*client*/) {
    for (std::unique_lock lock(mutex); now() < end;) {
      if (rate > 0) next_due += Seconds((at_random ? gaps(random) : 1) / rate);
      const Seconds due = rate > 0 ? next_due : now();
      const v1::FindSimilarRequest& request = requests[sent++ % requests.size()];
      lock.unlock();
      std::this_thread::sleep_for(due - now());
      api->ask<v1::FindSimilarResponse>(request);
      const Seconds taken = now() - due;
      lock.lock();
      milliseconds.push_back(1000 * taken.count());
    }
  };
  parallel_for(clients, run_client, clients);

  std::ranges::sort(milliseconds);
  std::println("{} {} {}", sent / (now() - start).count(), milliseconds[sent / 2],
               milliseconds[sent * 99 / 100]);
}
