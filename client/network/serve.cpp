#include "client/network/serve.h"

#include <semaphore.h>
#include <unistd.h>

#include <csignal>

#include "common/catalog/fingerprints.h"
#include "common/catalog/tracks.h"
#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/mapped_file.h"
#include "common/core/text.h"
#include "common/fingerprint/pooled_output.h"
#include "common/snapshot/snapshot.h"
#include "common/workers/supervisor.h"
#include "indexer/upkeep/background_upkeep.h"
#include "server/calls/service.h"
#include "server/grpc/grpc_server.h"
#include "server/http/http_server.h"

namespace akin {
namespace {

/// Uploads then take only the time that queries by id leave over.
constexpr int worker_niceness = 10;

/// Ends a wait for SIGINT or SIGTERM. It does nothing else, so any thread may take the signal.
class StopSignal {
 public:
  StopSignal() {
    ::sem_init(&raised, 0, 0);
    for (const int number : {SIGINT, SIGTERM})
      std::signal(number, [](int) { ::sem_post(&raised); });
  }

  void wait() { TEMP_FAILURE_RETRY(::sem_wait(&raised)); }

 private:
  static inline sem_t raised;
};

Address checked_address(const std::string& text, const AccessPolicy& policy) {
  Address address = parse_address(text);
  if (policy.is_open() && !address.is_loopback()) {
    throw Error(
        Error::Kind::invalid_argument,
        "other machines can reach " + text +
            ", so it needs a token: set "
            "AKIN_TOKEN=$(openssl rand -hex 24), or give --allow-anonymous for read-only access");
  }
  return address;
}

/// Opens the model and the sound index, so that the first caller does not wait for them.
std::size_t load(Searcher& searcher) {
  return searcher.read([](View& view) {
    for (const Row row : rows_having(view.catalog, pooled_output, list_rows(view.catalog, 0, 1)))
      view.snapshot.nearest(view.snapshot.point_of(row), 1, {});
    return count_tracks(view.catalog);
  });
}

UpkeepListener report_to(Metrics& metrics) {
  const auto on_end = [&metrics](Upkeep done, bool succeeded) {
    metrics.end_upkeep(done == Upkeep::refit     ? "refit"
                       : done == Upkeep::compact ? "compaction"
                                                 : "copies",
                       succeeded);
  };
  return {[&metrics] { metrics.start_upkeep(); }, on_end};
}

std::optional<TlsFiles> tls_files(const ServeOptions& options) {
  if (options.tls_certificate.empty() != options.tls_key.empty()) {
    throw Error(Error::Kind::invalid_argument, "give both --tls-certificate and --tls-key");
  }
  if (options.tls_key.empty()) return std::nullopt;
  for (const std::string& file : {options.tls_certificate, options.tls_key})
    read_whole_file(file);  // To name one that is missing.
  return TlsFiles{options.tls_certificate, options.tls_key};
}

void check_watched(const ServeOptions& options) {
  for (const std::string& path : options.watched) {
    if (options.read_only)
      throw Error(Error::Kind::invalid_argument, "give --watch or --read-only, not both");
    if (!std::filesystem::is_directory(path))
      throw Error(Error::Kind::not_found, "--watch: " + path + " is not a folder");
  }
}

/// To run one of this program's own commands on the same catalogue.
std::vector<std::string> own_command(const char* name, const Context& context,
                                     const ServeOptions& options) {
  // This very file, even if it has since been replaced.
  return {"/proc/self/exe",   name,          "--db",     context.catalog_folder(), "--log-format",
          options.log_format, "--log-level", log_level()};
}

}  // namespace

void serve(const Context& context, const ServeOptions& options) {
  set_log_style(server_log_style(options.log_format));
  const AccessPolicy policy{read_token("AKIN_TOKEN"), read_token("AKIN_READ_TOKEN"),
                            options.allow_anonymous};
  const Address grpc_address = checked_address(options.listen, policy);
  const auto http_address =
      options.http == "off" ? std::nullopt : std::optional(checked_address(options.http, policy));
  const std::optional<TlsFiles> tls = tls_files(options);
  check_watched(options);

  if (!options.read_only) Catalog::open_or_create(context.catalog_folder(), {});
  Service service(context.catalog_folder(), {.niceness = worker_niceness});
  const std::size_t tracks = load(service.searcher());
  StopSignal stop;
  Gate gate(service, {policy, options.read_only, static_cast<std::size_t>(options.max_queries)});
  std::optional<BackgroundUpkeep> upkeep;
  if (!options.read_only) {
    upkeep.emplace(service.searcher(), own_command("upkeep", context, options),
                   report_to(gate.metrics()));
  }
  std::optional<Supervisor> watcher;
  if (!options.watched.empty()) {
    std::vector<std::string> command = own_command("watch", context, options);
    for (const std::string& path : options.watched)
      command.push_back(std::filesystem::absolute(path));
    watcher.emplace(command, "watching the music");
  }

  std::optional<HttpServer> http_server;
  if (http_address) {
    http_server.emplace(gate, *http_address, tls, options.allowed_hosts);
    log_info("serving HTTP on " + to_string(http_server->address()));
  }
  const GrpcServer grpc_server(gate, grpc_address, tls);
  log_info("serving " + counted(tracks, "track") + " over gRPC on " +
           to_string(grpc_server.address()));
  if (http_server) {
    const std::string scheme = tls ? "https://" : "http://";
    log_info("the page is at " + scheme + to_string(http_server->address()) + '/');
  }
  stop.wait();
  if (http_server) http_server->stop();  // So that both fronts drain at once.
  log_info("stopping");
}

}  // namespace akin
