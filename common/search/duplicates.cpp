#include "common/search/duplicates.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "common/catalog/fingerprints.h"
#include "common/search/copies.h"

namespace akin {
namespace {

/// Encoders' padding, and where a fade counts as silence, explain a smaller difference in length.
constexpr double tolerated_shortfall_seconds = 2;

/// Encoders of one quality differ by less in where they cut the treble off.
constexpr int tolerated_narrowing_hz = 1000;

/// A part of a track may be a song of its own if it is under this share of the track.
constexpr double max_song_share = 0.6;

bool is_lossless(std::string_view codec) {
  constexpr std::string_view names[] = {"alac",   "ape",     "flac",       "mlp",
                                        "mp4als", "shorten", "tak",        "truehd",
                                        "tta",    "wavpack", "wmalossless"};
  return std::ranges::count(names, codec) > 0 || codec.starts_with("dsd_") ||
         (codec.starts_with("pcm_") && !codec.ends_with("law") && !codec.ends_with("8"));
}

/// How much treble a file can be believed to have kept. At a low bit rate, and in Opus's one top
/// band, codecs fill in noise where the source had nothing.
int credible_bandwidth_hz(const Track& track, int measured_hz) {
  constexpr int bits_per_hz = 8;
  constexpr int opus_top_band_hz = 15'600;
  if (is_lossless(track.codec)) return measured_hz;
  return std::min<std::int64_t>({measured_hz, track.bit_rate / bits_per_hz,
                                 track.codec == "opus" ? opus_top_band_hz : measured_hz});
}

/// A track, and where its sound lies within that of its group's longest.
struct Member {
  Track track;
  double length_seconds = 0;
  double start_seconds = 0;

  double end_seconds() const { return start_seconds + length_seconds; }

  double seconds_shared_with(const Member& other) const {
    return std::min(end_seconds(), other.end_seconds()) -
           std::max(start_seconds, other.start_seconds);
  }
};

using Members = std::vector<Member>;

/// The longest first.
Members read_members(Catalog& catalog, std::span<const Row> family) {
  Members members;
  std::set<std::pair<std::filesystem::path, int>> places;
  for (const Row row : std::ranges::to<std::set>(family)) {
    Track track = read_track(catalog, row);
    // A file that has two ids must not pass for a spare copy of itself.
    if (!track.path.empty() && !places.emplace(track.path, track.cue_number).second) continue;
    // Silence at the ends is no part of a recording. Of an excerpt, only the file's length is
    // known.
    const auto recording = catalog.settings().excerpt ? std::nullopt : read_recording(catalog, row);
    const double length = recording ? recording->length_seconds() : track.duration_seconds;
    members.push_back({std::move(track), length});
  }
  std::ranges::stable_sort(members, std::greater(), &Member::length_seconds);
  return members;
}

/// When `member` begins within `longest`, if it is a copy.
std::optional<double> start_within(Catalog& catalog, const Member& longest, const Member& member) {
  if (member.track.audio_hash == longest.track.audio_hash) return 0;
  const std::optional<Recording> a = read_recording(catalog, longest.track.row);
  const std::optional<Recording> b = read_recording(catalog, member.track.row);
  const std::optional<Overlap> overlap = a && b ? shared_recording(*a, *b) : std::nullopt;
  return overlap && overlap->is_copy ? std::optional(overlap->b_start_seconds) : std::nullopt;
}

bool may_be_song_in(const Member& whole, double length_seconds) {
  return length_seconds >= min_song_seconds &&
         length_seconds < max_song_share * whole.length_seconds;
}

/// Whether `whole` holds songs that share nothing. Nobody would delete those to keep it.
bool is_medley(const Member& whole, const CopyGroups& groups,
               const std::map<Row, double>& lengths_by_group) {
  std::vector<Row> songs = groups.groups_near(whole.track.row);
  std::erase_if(songs, [&](Row group) {
    return !lengths_by_group.contains(group) || !may_be_song_in(whole, lengths_by_group.at(group));
  });
  return groups.first_of_each(std::move(songs)).size() > 1;
}

/// Adds `member` to one of `sets`, which each begin with the same longest track, or to a new one.
void add_to(std::vector<Members>& sets, Member member) {
  const auto shares_audio = [&](const Member& other) {
    return member.seconds_shared_with(other) >=
           std::min(member.length_seconds / 2, tolerated_shortfall_seconds);
  };
  auto set = std::ranges::find_if(
      sets, [&](const Members& members) { return std::ranges::all_of(members, shares_audio); });
  if (set == sets.end()) set = sets.insert(set, {sets.front().front()});
  set->push_back(std::move(member));
}

DuplicateGroup ranked(Catalog& catalog, Members members) {
  const double longest = members.front().length_seconds;
  const double tolerance = std::min(tolerated_shortfall_seconds, longest / 4);
  const auto is_partial = [&](const Member& member) {
    return member.length_seconds < longest - tolerance;
  };
  std::map<Row, int> bandwidths;
  int widest = 0;
  for (const Member& member : members) {
    const std::optional<int> hz = read_bandwidth_hz(catalog, member.track.row);
    if (!hz) continue;
    bandwidths[member.track.row] = *hz;
    widest = std::max(widest, credible_bandwidth_hz(member.track, *hz));
  }
  std::ranges::stable_sort(members, {}, [&](const Member& member) {
    const Track& track = member.track;
    const int lost_hz =
        bandwidths.contains(track.row) ? std::max(widest - bandwidths[track.row], 0) : 0;
    return std::tuple(track.damaged, is_partial(member), lost_hz / tolerated_narrowing_hz,
                      !is_lossless(track.codec), -track.bit_rate, track.row);
  });

  DuplicateGroup group;
  for (const Member& member : members) {
    group.push_back(
        {member.track, is_partial(member),
         member.seconds_shared_with(members.front()) < member.length_seconds - tolerance});
  }
  return group;
}

}  // namespace

std::vector<DuplicateGroup> group_duplicates(Catalog& catalog, const CopyGroups& groups,
                                             std::span<const Row> family) {
  // For each group of whole copies, the sets that each of its tracks is the longest of.
  std::multimap<Row, std::vector<Members>> headed;
  const Members all = read_members(catalog, family);
  std::map<Row, double> lengths_by_group;
  for (const Member& member : all)
    lengths_by_group.emplace(groups.group_of(member.track.row), member.length_seconds);
  for (const Member& member : all) {
    const auto joins = [&](std::vector<Members>& sets) {
      const Member& longest = sets.front().front();
      if (may_be_song_in(longest, member.length_seconds) &&
          is_medley(longest, groups, lengths_by_group))
        return false;
      const std::optional<double> start = start_within(catalog, longest, member);
      if (start) add_to(sets, {member.track, member.length_seconds, *start});
      return start.has_value();
    };
    const auto joins_one_in = [&](Row group) {
      const auto [first, end] = headed.equal_range(group);
      return std::ranges::any_of(std::ranges::subrange(first, end) | std::views::values, joins);
    };
    if (std::ranges::none_of(groups.groups_near(member.track.row), joins_one_in)) {
      headed.insert({groups.group_of(member.track.row), {{member}}});
    }
  }

  std::vector<DuplicateGroup> found;
  for (Members& members : headed | std::views::values | std::views::join) {
    if (members.size() > 1) found.push_back(ranked(catalog, std::move(members)));
  }
  return found;
}

}  // namespace akin
