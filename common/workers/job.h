#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <variant>

#include "common/core/error.h"
#include "common/fingerprint/analysis_blocks.h"

// What a worker process is asked, and what it answers. An empty answer means "still working".

namespace akin {

/// How often a busy worker says so.
constexpr std::chrono::milliseconds heartbeat_interval(250);

/// The last three are of the excerpt in the job's settings, which must have one.
enum class Product {
  analysis,       ///< An encoded `FileAnalysis`.
  network_trial,  ///< Nothing, if the network in the settings works. The audio is not read.
  survey,         ///< An encoded `Survey`.
  picture,        ///< See `read_picture`.
  detail,         ///< An encoded `Detail`.
  stereo,         ///< See `decode_stereo`.
  clip,           ///< See `make_clip`.
};

struct Job {
  std::variant<std::filesystem::path, ByteView> audio;
  AnalysisSettings settings;
  std::vector<double> starts_seconds;  ///< As for `analyse_file`.
  std::optional<Extent> summary_only;  ///< If set, nothing is decoded and the answer has no tracks.
  Product product = Product::analysis;

  /// Not sent. The pool calls it several times a second, and abandons the job if it throws.
  std::function<void()> on_progress = [] {};
};

Bytes encode(const Job& job);

/// The job's audio bytes, if it has any, point into `message`. Throws `corrupt`.
Job decode_job(ByteView message);

Bytes encode_answer(ByteView product);
Bytes encode_answer(const Error& error);
/// Returns the product, or throws the error. Throws `corrupt` if the message is neither.
Bytes decode_answer(ByteView message);

}  // namespace akin
