// akin-network. See client/network.h.

#include <sys/prctl.h>

#include "client/network/grpc_client.h"
#include "client/network/serve.h"
#include "client/program.h"

namespace akin {
namespace {

std::unique_ptr<Api> connect(const Context& context) {
  if (context.server.starts_with("http://") || context.server.starts_with("https://")) {
    throw Error(Error::Kind::invalid_argument,
                "--server takes the gRPC address, as in 127.0.0.1:50051");
  }
  return connect_to_server(context.server,
                           {read_token("AKIN_TOKEN"), context.tls || !context.tls_authority.empty(),
                            context.tls_authority});
}

}  // namespace
}  // namespace akin

int main(int count, char** arguments) {
  ::prctl(PR_SET_NAME, "akin");  // What people look for in the list of processes.
  const akin::Network network{akin::connect, akin::serve};
  return akin::run_program(count, arguments, &network);
}
