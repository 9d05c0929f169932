#include "common/match/trace.h"

#include <algorithm>
#include <array>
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

/// Among a thousand tracks, a thousand snippets of other music gave at most 7, with rivals.
constexpr float sure_evidence = 20;

// Rivals are sought this far either way, on this much of the middle of a trace.
constexpr int rival_reach = 4 * frames_per_second;
constexpr double rival_frames = 15 * frames_per_second;

/// The best of so many rivals owes something to luck.
constexpr float rival_weight = 0.85F;

/// Music that is all loops is its own rival. It has more hits than this, and a shared beat has not.
constexpr float max_rival_share = 0.45F;

/// Chance is known only roughly, so a lesser excess over it proves nothing, however long it lasts.
constexpr float least_excess = 1.4F;

float chance_by_rival(float rival_share) {
  return std::min(rival_share * rival_weight, max_rival_share);
}

/// What is heard of one of the recording's peaks.
struct Echo {
  const Peak* peak = nullptr;
  const Peak* hit = nullptr;  ///< Null if it is not heard.
  float chance = 0;
};

/// Finds echoes under one placement. It is quick for peaks that come in order, either way.
class Listener {
 public:
  Listener(std::span<const Peak> heard, const Placement& placement)
      : heard_(heard),
        placement_(placement),
        first_(peaks_between(heard, placement.frame, placement.frame).data() - heard.data()) {}

  Echo echo_of(const Peak& peak) {
    const double frame = placement_.frame_of(peak.frame);
    const double tone = peak.tone * placement_.pitch_ratio;
    while (first_ > 0 && heard_[first_ - 1].frame >= frame - chance_reach) --first_;
    while (first_ < heard_.size() && heard_[first_].frame < frame - chance_reach) ++first_;
    Echo echo{&peak};
    for (const Peak& other : heard_.subspan(first_)) {
      if (other.frame >= frame + chance_reach) break;
      if (std::abs(other.tone - tone) > tone_tolerance) continue;
      const double distance = std::abs(other.frame - frame);
      if (distance <= frame_tolerance) echo.hit = &other;
      if (distance > 2 * frame_tolerance)
        echo.chance += frame_tolerance / (chance_reach - 2 * frame_tolerance);
    }
    return echo;
  }

 private:
  std::span<const Peak> heard_;
  Placement placement_;
  std::size_t first_;  // Of the peaks within reach of the last that was asked about.
};

/// Those of `peaks` that a placement puts where something can be heard.
std::span<const Peak> within(std::span<const Peak> peaks, double first, double end,
                             const Placement& placement) {
  return peaks_between(peaks, placement.track_frame_of(first), placement.track_frame_of(end));
}

/// The echoes of `peaks`, in their order, up to where they are furthest ahead of the least share.
std::vector<Echo> follow(std::ranges::range auto peaks, std::span<const Peak> heard,
                         const Placement& placement, float least_share) {
  std::vector<Echo> echoes;
  Listener listener(heard, placement);
  std::size_t kept = 0;
  float lead = 0;
  float best = 0;
  for (const Peak& peak : peaks) {
    const Echo& echo = echoes.emplace_back(listener.echo_of(peak));
    lead +=
        (echo.hit != nullptr ? 1 : 0) - std::max(least_hit_share + echo.chance / 2, least_share);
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
  echoes.reserve(peaks.size());
  Listener listener(heard, placement);
  for (const Peak& peak : peaks) echoes.push_back(listener.echo_of(peak));
  return echoes;
}

Placement settled(std::span<const Peak> track, std::span<const Peak> heard,
                  const Placement& rough) {
  const auto near =
      within(track, rough.frame - settling_frames, rough.frame + settling_frames, rough);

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
  const float chance = std::clamp(least_chance + chance_hits / std::max(peaks, 1),
                                  chance_by_rival(rival_share), 0.99F);
  const float share = std::min(hit_share(), 0.999F);
  if (share <= least_excess * chance) return 0;
  return peaks *
         (share * std::log(share / chance) + (1 - share) * std::log((1 - share) / (1 - chance)));
}

bool Trace::is_sure() const { return evidence() >= sure_evidence; }

float Trace::score() const { return evidence() / (evidence() + sure_evidence); }

Trace trace(std::span<const Peak> track, std::span<const Peak> heard, Placement placement,
            float rival_share) {
  const float least_share = least_excess * chance_by_rival(rival_share);
  Trace best{placement};
  if (heard.empty()) return best;
  placement = settled(track, heard, placement);
  for (int round = 0; round < max_corrections; ++round) {
    std::vector<Echo> echoes =
        follow(within(track, heard.front().frame, placement.frame, placement) | std::views::reverse,
               heard, placement, least_share);
    std::ranges::reverse(echoes);
    echoes.append_range(follow(within(track, placement.frame, heard.back().frame + 1, placement),
                               heard, placement, least_share));
    Trace found = sum_up(echoes, placement);
    found.rival_share = rival_share;
    if (found.evidence() <= best.evidence()) break;
    best = found;
    placement = fitted(echoes, placement);
  }
  return best;
}

float rival_share_of(const Trace& found, std::span<const Peak> track, std::span<const Peak> heard) {
  const Placement& placement = found.placement;
  const double margin = std::max(found.last_frame - found.first_frame - rival_frames, 0.0) / 2;
  const double first = found.first_frame + margin;
  const double end = found.last_frame + 1 - margin;
  std::array<int, 2 * rival_reach + 1> hits{};  // By lag.
  for (const Peak& peak : peaks_between(heard, first, end)) {
    for (const Peak& own :
         within(track, peak.frame - rival_reach, peak.frame + rival_reach, placement)) {
      if (std::abs(peak.tone - own.tone * placement.pitch_ratio) > tone_tolerance) continue;
      ++hits.at(std::lrint(placement.frame_of(own.frame) - peak.frame) + rival_reach);
    }
  }
  std::ranges::fill(std::span(hits).subspan(rival_reach - rough_frames, 2 * rough_frames + 1), 0);
  const auto sums =
      hits | std::views::adjacent_transform<3>([](int a, int b, int c) { return a + b + c; });
  return static_cast<float>(std::ranges::max(sums)) /
         std::max(within(track, first, end, placement).size(), 1UZ);
}

Trace trace_between(std::span<const Peak> track, std::span<const Peak> heard, double first,
                    double end, const Placement& placement) {
  heard = peaks_between(heard, first - chance_reach, end + chance_reach);
  return sum_up(echoes_of(within(track, first, end, placement), heard, placement), placement);
}

}  // namespace akin
