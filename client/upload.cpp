#include "client/upload.h"

#include <chrono>
#include <mutex>
#include <thread>

#include <expected>
#include "akin/v1/catalog.pb.h"
#include "common/audio/input.h"
#include "common/core/log.h"
#include "common/core/percent_encoding.h"
#include "common/core/text.h"
#include "indexer/scan/folder_lyrics.h"
#include "indexer/tables/metadata_table.h"
#include "server/messages/arguments.h"

namespace akin {
namespace {

/// A busy or restarting server is asked again after this, then twice this, for half a minute.
constexpr std::chrono::milliseconds first_wait(250);
constexpr int attempts = 8;

void refuse_local_options(const IngestOptions& options) {
  if (options.kind || options.excerpt || options.auto_refit || options.prune || options.retry ||
      !options.indexes.empty() || !options.include.empty()) {
    throw Error(Error::Kind::invalid_argument,
                "with --server, `index` takes only --metadata, --exclude and --jobs");
  }
}

v1::AddTrackRequest to_request(const FoundFile& file, const Overrides* overrides) {
  if (!file.entries.empty()) {
    throw Error(Error::Kind::bad_audio, "a file with a cue sheet can be indexed only locally");
  }
  v1::AddTrackRequest request;
  // The path must tell the file from any other, or two copies would count as one.
  request.set_path(is_utf8(file.path) ? file.path : percent_encoded(file.path));
  if (overrides != nullptr) {
    request.set_id(overrides->id);
    request.mutable_metadata()->insert(overrides->values.begin(), overrides->values.end());
  }
  if (const std::string lyrics = read_lyrics_beside(file).value_or(""); !lyrics.empty()) {
    std::string& sent = (*request.mutable_metadata())["lyrics"];
    if (sent.empty()) sent = lyrics;
  }
  const Input input = file_input(file.path);
  check_upload_size("the file", input.size);
  request.set_audio(read_all(input));
  return request;
}

/// An error is why the file was not added.
std::expected<v1::Addition, std::string> send(Api& api, const FoundFile& file,
                                              const Overrides* overrides) {
  v1::AddTrackRequest request;
  try {
    request = to_request(file, overrides);
  } catch (const Error& error) {
    return std::unexpected(error.what());
  }
  for (int attempt = 1;; ++attempt) {
    try {
      return api.ask<v1::Track>(request).addition();
    } catch (const Error& error) {
      const bool is_about_file = error.kind() == Error::Kind::bad_audio ||
                                 error.kind() == Error::Kind::decoder_failed ||
                                 error.kind() == Error::Kind::invalid_argument;
      if (is_about_file) return std::unexpected(error.what());
      const bool may_pass =
          error.kind() == Error::Kind::overloaded || error.kind() == Error::Kind::unavailable;
      if (!may_pass || attempt == attempts) throw;
    }
    std::this_thread::sleep_for(first_wait * (1 << (attempt - 1)));
  }
}

void count(const v1::Addition& addition, Tally& tally) {
  const v1::Addition::Outcome outcome = addition.outcome();
  ++(outcome == v1::Addition::ADDED       ? tally.added
     : outcome == v1::Addition::UNCHANGED ? tally.unchanged
                                          : tally.updated);
  if (!addition.displaced_path().empty())
    log_warning("an upload took the id of the server's " + addition.displaced_path());
}

}  // namespace

IngestSummary upload(Api& api, const IngestOptions& options, std::size_t jobs,
                     const IngestListener& listener) {
  refuse_local_options(options);
  api.ask<v1::Status>(v1::GetStatusRequest());  // A wrong address or token fails before the scan.
  const Scan found = scan(options.paths, {options.exclude.begin(), options.exclude.end()});
  const MetadataTable table = options.metadata_file
                                  ? read_metadata_table(*options.metadata_file, found.files)
                                  : MetadataTable{};

  IngestSummary summary{.lines_without_file = table.lines_without_file,
                        .passed_over = found.passed_over};
  summary.skipped = found.problems.size();
  for (const SkippedFile& problem : found.problems) listener.on_skipped(problem);

  std::mutex mutex;
  std::size_t done = 0;
  listener.on_progress(0, found.files.size());
  const auto send_one = [&](std::size_t i) {
    const FoundFile& file = found.files[i];
    const auto addition = send(api, file, table.find(file.identity));
    const std::scoped_lock lock(mutex);
    if (addition) {
      count(*addition, summary);
    } else {
      ++summary.skipped;
      listener.on_skipped({file.path, addition.error()});
    }
    listener.on_progress(++done, found.files.size());
  };
  parallel_for(found.files.size(), send_one, jobs);
  return summary;
}

}  // namespace akin
