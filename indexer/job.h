#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <variant>

#include "common/core/error.h"
#include "indexer/analysis_blocks.h"

// What a worker process is asked, and what it answers. An empty answer means "still working".

namespace akin {

/// How often a busy worker says so.
constexpr std::chrono::milliseconds heartbeat_interval(250);

/// For all but the first, see close_listening.h.
enum class Product { analysis, detail, stereo, clip };

struct Job {
  std::variant<std::filesystem::path, ByteView> audio;
  AnalysisSettings settings;
  std::vector<double> starts_seconds;  ///< As for `analyse_parts`.
  std::optional<Extent> summary_only;  ///< If set, nothing is decoded and the answer has no parts.
  Product product = Product::analysis;

  /// Not sent. The pool calls it several times a second, and abandons the job if it throws.
  std::function<void()> on_progress = [] {};
};

Bytes encode(const Job& job);

/// The job's audio bytes, if it has any, point into `message`. Throws `corrupt`.
Job decode_job(ByteView message);

Bytes encode(const Error& error);

/// Throws the error, if that is what `answer` holds.
void throw_if_error(const BlockReader& answer);

/// Returns the analysis, or throws the error. Throws `corrupt` if the message is neither.
FileAnalysis decode_answer(ByteView message);

}  // namespace akin
