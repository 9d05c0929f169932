#include "client/output/phrases.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "akin/v1/search.pb.h"
#include "common/core/text.h"

namespace akin {

std::string clock_time(double seconds) {
  const long whole = std::lround(seconds);
  if (whole < 3600) return std::format("{}:{:02}", whole / 60, whole % 60);
  return std::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string range_of(double start_seconds, double length_seconds) {
  return clock_time(start_seconds) + '-' + clock_time(start_seconds + length_seconds);
}

std::string tempo_of(const v1::Track& track) {
  return track.tempo_bpm() > 0 ? std::format("{:.0f}", track.tempo_bpm()) : "";
}

std::string describe(const v1::Passage& passage) {
  return std::format("{} is the seed from {}, {:+} semitones, {:.2f}x tempo",
                     range_of(passage.start_seconds(), passage.length_seconds()),
                     clock_time(passage.seed_start_seconds()), passage.semitones(),
                     passage.tempo_ratio());
}

std::string verdict_of(const v1::Match& match) {
  if (match.verdict() <= v1::NOTHING_FOUND) return "";
  std::string name = ascii_lower(v1::Verdict_Name(match.verdict()));
  std::ranges::replace(name, '_', ' ');
  return name;
}

}  // namespace akin
