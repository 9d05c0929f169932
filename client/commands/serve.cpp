#include "client/commands/commands.h"
#include "client/network.h"

namespace akin {
namespace {

constexpr int most_queries = 4096;

struct Serve : ServeOptions {
  static CommandInfo info() {
    return {"serve", "Answer gRPC and HTTP calls. Tokens come from AKIN_TOKEN and AKIN_READ_TOKEN",
            "AKIN_TOKEN=secret akin serve --listen 0.0.0.0:50051", CommandInfo::Reach::serves};
  }

  void declare(Command& command) {
    command.option("--listen", "HOST:PORT", listen, "Where to serve gRPC; port 0 picks a free one");
    command.option("--http", "HOST:PORT", http, "Where to serve HTTP and the page, or `off`");
    command.flag("--allow-anonymous", allow_anonymous,
                 "Let callers with no token ask, without audio, paths or lyrics");
    command.option("--allow-host", "NAME", allowed_hosts,
                   "A host name that HTTP callers with no token may use");
    command.flag("--read-only", read_only, "Refuse every write, and never refit or compact");
    command.option("--watch", "PATH", watched,
                   "Index what is new, changed or moved in this folder, as it comes");
    command.option("--tls-certificate", "FILE", tls_certificate,
                   "Serve TLS with this PEM certificate");
    command.option("--tls-key", "FILE", tls_key, "The certificate's key");
    command.count("--max-queries", max_queries, most_queries,
                  "Refuse calls past this many at once");
    command.choice("--log-format", log_format, {"text", "json"},
                   "For people, or for a log collector");
  }

  void run(const Context& context) const { context.network->serve(context, *this); }
};

}  // namespace

void add_serve(CommandLine& commands) { commands.add<Serve>(); }

}  // namespace akin
