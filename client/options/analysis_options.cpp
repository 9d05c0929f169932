#include "client/options/analysis_options.h"

#include "client/options/pretrained_argument.h"
#include "common/core/text.h"

namespace akin {
namespace {

constexpr int max_jobs = 1024;

Excerpt parse_excerpt(const std::string& text) {
  const auto [start, length] = split_at(text, ':');
  const Excerpt excerpt{parse_number<double>(start).value_or(-1),
                        parse_number<double>(length).value_or(0)};
  const bool possible = excerpt.start_seconds >= 0 && excerpt.length_seconds >= 2 &&
                        excerpt.start_seconds + excerpt.length_seconds <= max_duration_hours * 3600;
  if (!possible) {
    throw Error(
        Error::Kind::invalid_argument,
        "--excerpt takes START:LENGTH in seconds, such as 60:30, with a length of 2 or more");
  }
  return excerpt;
}

}  // namespace

void AnalysisOptions::declare(Command& command) {
  command.count("--jobs,-j", jobs_, max_jobs, "Files to analyse at once (default: all cores)");
  command.option("--excerpt", "START:LENGTH", excerpt_, "Analyse only this part, in seconds");
  command.option("--fingerprint", "KIND", fingerprint_, "default or classic");
  command.option("--pretrained", "NAME|DIR", pretrained_,
                 "Add a pretrained network: recommended, or a folder that holds one");
}

std::size_t AnalysisOptions::jobs() const { return jobs_ > 0 ? jobs_ : available_cores(); }

std::optional<FingerprintKind> AnalysisOptions::kind() const {
  return fingerprint_.empty() ? std::nullopt : std::optional(parse_fingerprint_kind(fingerprint_));
}

std::optional<Excerpt> AnalysisOptions::excerpt() const {
  return excerpt_.empty() ? std::nullopt : std::optional(parse_excerpt(excerpt_));
}

std::optional<PretrainedNetwork> AnalysisOptions::network() const {
  return has_network() ? std::optional(find_network(pretrained_)) : std::nullopt;
}

}  // namespace akin
