#include "tests/integration/served.h"

namespace akin::testing {

void Served::serve(const Arguments& options, const Arguments& variables) {
  Arguments words = {"env"};
  for (const Arguments& part :
       {variables, command({"serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"}),
        options}) {
    words.append_range(part);
  }
  server.emplace(words);
  const auto logged_address = [&](const std::string& after) {
    const std::string rest = server->await_log(after);
    return rest.substr(0, rest.find('"'));
  };
  address = logged_address("gRPC on ");
  http_address = logged_address("HTTP on ");
  client = connect_to_server(address);
}

Served::HttpAnswer Served::http(const std::string& path, const Arguments& options) const {
  Arguments words = {"curl",        "--silent",     "--noproxy",        "*",
                     "--write-out", "%{http_code}", http_address + path};
  words.append_range(options);
  const std::string out = run(words).out;
  return {std::stoi(out.substr(out.size() - 3)), out.substr(0, out.size() - 3)};
}

v1::Track Served::upload_song(unsigned number, const std::string& id) const {
  const TemporaryFolder scratch;
  v1::AddTrackRequest request;
  request.set_id(id);
  request.set_audio(read_file(write_wav(scratch / "song.wav", {song(number)})));
  return client->ask<v1::Track>(request);
}

v1::FindSimilarResponse Served::similar_to(const std::string& id) const {
  v1::FindSimilarRequest request;
  request.add_seeds()->set_track_id(id);
  request.set_k(100);
  return client->ask<v1::FindSimilarResponse>(request);
}

}  // namespace akin::testing
