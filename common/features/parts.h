#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "common/features/analysis.h"

// A file as one track, or as the several that a cue sheet cuts it into.

namespace akin {

/// A part's analysis, or the lasting reason why it has none.
using PartAnalysis = std::variant<Analysis, std::string>;

struct FileAnalysis {
  AudioSummary audio;               ///< Of the whole file.
  std::vector<PartAnalysis> parts;  ///< In order. At least one has an analysis.
};

/// The audio hash of the part that starts at `start_seconds` in a file.
std::uint64_t part_hash(std::uint64_t file_hash, double start_seconds);

/// Decodes `input` once, and analyses the part from each of `starts_seconds`, which rise, to the
/// next or the end. With none, the file is one part. A part has its own duration and excerpt, a
/// hash made from the file's and its start, and times that count from the start of the file.
/// Throws as `analyse` does, and `bad_audio` if no part is usable.
FileAnalysis analyse_parts(const Input& input, const AnalysisSettings& settings,
                           std::span<const double> starts_seconds);

}  // namespace akin
