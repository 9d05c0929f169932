#include "common/match/trace.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <vector>

namespace akin {
namespace {

// A peak is heard if there is one this near to where it should be.
constexpr double frame_tolerance = 1.5;
constexpr double tone_tolerance = 3.25;

/// Chance is measured within this many frames, beyond twice the tolerance.
constexpr double chance_reach = 12;

/// A stretch goes on while more than this share of the peaks is heard.
constexpr float least_hit_share = 0.18F;

/// It ends once it has fallen behind by as much as 10 s with no hit would put it.
constexpr float largest_shortfall = 240 * least_hit_share;

// A rough placement is up to this many frames out, and is corrected on the peaks this near to it.
constexpr int rough_frames = 4;
constexpr double settling_frames = 3 * frames_per_second;

/// Each correction of the tempo lets the stretch grow several times longer.
constexpr int max_corrections = 8;

/// Among a thousand tracks, a thousand snippets of other music gave at most 34.
constexpr float sure_evidence = 38;

/// What is heard of one of the recording's peaks.
struct Echo {
  const Peak* peak = nullptr;
  const Peak* hit = nullptr;  ///< Null if it is not heard.
  float chance = 0;
};

Echo echo_of(const Peak& peak, std::span<const Peak> heard, const Placement& placement) {
  const double frame = placement.frame_of(peak.frame);
  const double tone = peak.tone * placement.pitch_ratio;
  Echo echo{&peak};
  for (const Peak& other : peaks_between(heard, frame - chance_reach, frame + chance_reach)) {
    if (std::abs(other.tone - tone) > tone_tolerance) continue;
    const double distance = std::abs(other.frame - frame);
    if (distance <= frame_tolerance) echo.hit = &other;
    if (distance > 2 * frame_tolerance)
      echo.chance += frame_tolerance / (chance_reach - 2 * frame_tolerance);
  }
  return echo;
}

/// Those of `peaks` that a placement puts where something can be heard.
std::span<const Peak> within(std::span<const Peak> peaks, double first, double end,
                             const Placement& placement) {
  return peaks_between(peaks, placement.track_frame_of(first), placement.track_frame_of(end));
}

/// The echoes of `peaks`, in their order, up to where they are furthest ahead of the least share.
std::vector<Echo> follow(std::ranges::range auto peaks, std::span<const Peak> heard,
                         const Placement& placement) {
  std::vector<Echo> echoes;
  std::size_t kept = 0;
  float lead = 0;
  float best = 0;
  for (const Peak& peak : peaks) {
    const Echo& echo = echoes.emplace_back(echo_of(peak, heard, placement));
    lead += (echo.hit != nullptr ? 1 : 0) - least_hit_share - echo.chance / 2;
    if (lead > best) {
      best = lead;
      kept = echoes.size();
    }
    if (lead < best - largest_shortfall) break;
  }
  echoes.resize(kept);
  return echoes;
}

Trace sum_up(std::span<const Echo> echoes, const Placement& placement) {
  Trace trace{placement, placement.frame, placement.frame, static_cast<int>(echoes.size())};
  for (const auto& [peak, hit, chance] : echoes) {
    trace.chance_hits += chance;
    if (hit == nullptr) continue;
    if (trace.hits++ == 0) trace.first_frame = hit->frame;
    trace.last_frame = hit->frame;
  }
  return trace;
}

/// The placement that fits the hits best, by least squares. There are some.
Placement fitted(std::span<const Echo> echoes, const Placement& placement) {
  auto hits = echoes | std::views::filter(&Echo::hit);
  const auto mean = [&](auto value) {
    return std::ranges::fold_left(hits | std::views::transform(value), 0.0, std::plus()) /
           std::ranges::distance(hits);
  };
  const double frame = mean([](const Echo& echo) { return echo.hit->frame; });
  const double track_frame = mean([](const Echo& echo) { return echo.peak->frame; });
  const double variance =
      mean([&](const Echo& echo) { return std::pow(echo.hit->frame - frame, 2); });
  const double covariance = mean([&](const Echo& echo) {
    return (echo.hit->frame - frame) * (echo.peak->frame - track_frame);
  });
  // A second or two say little of the tempo, so they are weighed against the one that it has.
  constexpr double prior = frames_per_second * frames_per_second / 6;
  return {frame, track_frame, (covariance + prior * placement.tempo_ratio) / (variance + prior),
          mean([](const Echo& echo) { return echo.hit->tone; }) /
              mean([](const Echo& echo) { return echo.peak->tone; })};
}

std::vector<Echo> echoes_of(std::span<const Peak> peaks, std::span<const Peak> heard,
                            const Placement& placement) {
  std::vector<Echo> echoes;
  for (const Peak& peak : peaks) echoes.push_back(echo_of(peak, heard, placement));
  return echoes;
}

Placement settled(std::span<const Peak> track, std::span<const Peak> heard,
                  const Placement& rough) {
  const auto near =
      within(track, rough.frame - settling_frames, rough.frame + settling_frames, rough);
  heard =
      peaks_between(heard, rough.frame - 2 * settling_frames, rough.frame + 2 * settling_frames);
  Trace best{rough};
  for (int error = -rough_frames; error <= rough_frames; error += 2) {
    Placement moved = rough;
    moved.frame += error;
    const Trace found = sum_up(echoes_of(near, heard, moved), moved);
    if (found.hits > best.hits) best = found;
  }
  return best.placement;
}

}  // namespace

float Trace::evidence() const {
  // Two recordings at one tempo also share the moments at which their notes begin.
  constexpr float least_chance = 0.04F;
  const float chance = std::min(least_chance + chance_hits / std::max(peaks, 1), 0.99F);
  const float share = std::min(hit_share(), 0.999F);
  if (share <= chance) return 0;
  return peaks *
         (share * std::log(share / chance) + (1 - share) * std::log((1 - share) / (1 - chance)));
}

bool Trace::is_sure() const { return evidence() >= sure_evidence; }

float Trace::score() const { return evidence() / (evidence() + sure_evidence); }

Trace trace(std::span<const Peak> track, std::span<const Peak> heard, Placement placement) {
  Trace best{placement};
  if (heard.empty()) return best;
  placement = settled(track, heard, placement);
  for (int round = 0; round < max_corrections; ++round) {
    std::vector<Echo> echoes =
        follow(within(track, heard.front().frame, placement.frame, placement) | std::views::reverse,
               heard, placement);
    std::ranges::reverse(echoes);
    echoes.append_range(follow(within(track, placement.frame, heard.back().frame + 1, placement),
                               heard, placement));
    const Trace found = sum_up(echoes, placement);
    if (found.evidence() <= best.evidence()) break;
    best = found;
    placement = fitted(echoes, placement);
  }
  return best;
}

Trace trace_between(std::span<const Peak> track, std::span<const Peak> heard, double first,
                    double end, const Placement& placement) {
  return sum_up(echoes_of(within(track, first, end, placement), heard, placement), placement);
}

}  // namespace akin
