#include <semaphore.h>
#include <unistd.h>

#include <csignal>

#include "client/commands/commands.h"
#include "common/catalog/tracks.h"
#include "common/core/log.h"
#include "common/core/mapped_file.h"
#include "common/core/text.h"
#include "common/search/snapshot.h"
#include "server/grpc/grpc_server.h"
#include "server/http/http_server.h"
#include "server/service/caretaker.h"
#include "server/service/service.h"

namespace akin {
namespace {

/// Uploads then take only the time that queries by id leave over.
constexpr int worker_niceness = 10;

constexpr int most_queries = 4096;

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
    for (const Row row : list_rows(view.catalog, 0, 1))
      view.snapshot.nearest(view.snapshot.point_of(row), 1, {});
    return count_tracks(view.catalog);
  });
}

struct Serve {
  std::string listen = "127.0.0.1:50051";
  std::string http = "127.0.0.1:8080";
  bool allow_anonymous = false;
  std::vector<std::string> allowed_hosts;
  bool read_only = false;
  std::string tls_certificate;
  std::string tls_key;
  int max_queries = GateOptions().max_queries;
  std::string log_format = "text";

  static CommandInfo info() {
    return {"serve", "Answer gRPC and HTTP calls. Tokens come from AKIN_TOKEN and AKIN_READ_TOKEN",
            "AKIN_TOKEN=secret akin serve --listen 0.0.0.0:50051", CommandInfo::Reach::local};
  }

  void declare(Command& command) {
    command.option("--listen", "HOST:PORT", listen, "Where to serve gRPC; port 0 picks a free one");
    command.option("--http", "HOST:PORT", http, "Where to serve HTTP and the page, or `off`");
    command.flag("--allow-anonymous", allow_anonymous,
                 "Let callers with no token ask, without audio, paths or lyrics");
    command.option("--allow-host", "NAME", allowed_hosts,
                   "A host name that HTTP callers with no token may use");
    command.flag("--read-only", read_only, "Refuse every write, and never refit or compact");
    command.option("--tls-certificate", "FILE", tls_certificate,
                   "Serve TLS with this PEM certificate");
    command.option("--tls-key", "FILE", tls_key, "The certificate's key");
    command.count("--max-queries", max_queries, most_queries,
                  "Refuse calls past this many at once");
    command.choice("--log-format", log_format, {"text", "json"},
                   "For people, or for a log collector");
  }

  std::optional<TlsFiles> tls_files() const {
    if (tls_certificate.empty() != tls_key.empty()) {
      throw Error(Error::Kind::invalid_argument, "give both --tls-certificate and --tls-key");
    }
    if (tls_key.empty()) return std::nullopt;
    for (const std::string& file : {tls_certificate, tls_key})
      read_whole_file(file);  // To name one that is missing.
    return TlsFiles{tls_certificate, tls_key};
  }

  void run(const Context& context) const {
    set_log_style(log_format == "json" ? LogStyle::json : LogStyle::timed);
    const AccessPolicy policy{read_token("AKIN_TOKEN"), read_token("AKIN_READ_TOKEN"),
                              allow_anonymous};
    const Address grpc_address = checked_address(listen, policy);
    const auto http_address =
        http == "off" ? std::nullopt : std::optional(checked_address(http, policy));
    const std::optional<TlsFiles> tls = tls_files();

    if (!read_only) Catalog::open_or_create(context.catalog_folder(), {});
    Service service(context.catalog_folder(), {.niceness = worker_niceness});
    const std::size_t tracks = load(service.searcher());
    std::optional<Caretaker> caretaker;
    if (!read_only) caretaker.emplace(service.searcher());

    StopSignal stop;
    Gate gate(service, {policy, read_only, static_cast<std::size_t>(max_queries)});
    std::optional<HttpServer> http_server;
    if (http_address) {
      http_server.emplace(gate, *http_address, tls, allowed_hosts);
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
};

}  // namespace

void add_serve(CommandLine& commands) { commands.add<Serve>(); }

}  // namespace akin
