#include "client/fetch/musicnn.h"

#include <format>
#include <ostream>

#include "client/fetch/download.h"
#include "client/fetch/musicnn_graph.h"
#include "common/core/hash.h"
#include "common/core/log.h"
#include "common/core/staged_file.h"
#include "common/pretrained/pretrained_network.h"

namespace akin {
namespace {

/// The authors' Python package.
const Download package{
    .url =
        "https://files.pythonhosted.org/packages/1b/6f/"
        "38229e7d99c438e11114bbfa39c8c39185458c398011d0b6d7d7c7401617/"
        "musicnn-0.1.0-py3-none-any.whl",
    .size = 29'292'476,
    .sha256 = "f38a4890c648c1ddbb141c5d96d2b0a8cfcd36746002d896989f7b88beb65cfa"};

Checkpoint checkpoint_in(const std::string& archive, const std::string& name) {
  const std::string folder = "musicnn/" + name;
  return read_checkpoint(unzip(archive, folder + "/.index"),
                         unzip(archive, folder + "/.data-00000-of-00001"));
}

void write(const std::filesystem::path& file, std::string_view bytes) {
  write_to_file(file, [&](std::ostream& out) { out << bytes; });
}

}  // namespace

void fetch_musicnn(const std::filesystem::path& folder) {
  log_info(std::format("fetching MusiCNN, by Jordi Pons and Xavier Serra, into {} ({} MB)",
                       folder.string(), package.size / 1'000'000));
  const std::string archive = download(package);
  const std::string weights = build_musicnn_graph(checkpoint_in(archive, "MSD_musicnn"),
                                                  checkpoint_in(archive, "MTT_musicnn"));
  const std::string hash = to_hex(hash_bytes(std::as_bytes(std::span(weights))));
  write(folder / "LICENSE.md", unzip(archive, "musicnn-0.1.0.dist-info/LICENSE.md"));
  write(folder / weights_name, weights);
  write(folder / manifest_name, parse_manifest(musicnn_manifest(), hash).json);
}

std::string_view musicnn_manifest() {
  return
#include "musicnn_manifest.inc"
      ;
}

}  // namespace akin
