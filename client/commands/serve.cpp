#include <semaphore.h>
#include <unistd.h>

#include <csignal>

#include "akin/v1/catalog.pb.h"
#include "client/commands/commands.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "indexer/worker_pool.h"
#include "server/grpc/grpc_server.h"
#include "server/service/address.h"
#include "server/service/service.h"

namespace akin {
namespace {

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

struct Serve {
  std::string listen = "127.0.0.1:50051";

  static CommandInfo info() {
    return {"serve", "Answer gRPC calls", "akin serve --listen 127.0.0.1:50051",
            CommandInfo::Reach::local};
  }

  void declare(Command& command) {
    command.option("--listen", "HOST:PORT", listen, "Where to serve gRPC; port 0 picks a free one");
  }

  void run(const Context& context) const {
    Address address = parse_address(listen);
    if (!address.is_loopback()) {
      throw Error(Error::Kind::invalid_argument,
                  "--listen: akin has no access control, so it serves on loopback only");
    }
    set_log_style(LogStyle::timed);
    StopSignal stop;
    Service service(context.catalog_folder(), WorkerOptions{});
    const auto status = service.ask<v1::Status>(v1::GetStatusRequest());
    const GrpcServer server(service, to_string(address));
    address.port = server.port();
    log_info("serving " + counted(status.tracks(), "track") + " over gRPC on " +
             to_string(address));
    stop.wait();
    log_info("stopping");
  }
};

}  // namespace

void add_serve(CommandLine& commands) { commands.add<Serve>(); }

}  // namespace akin
