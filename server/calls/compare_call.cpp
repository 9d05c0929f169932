#include "server/calls/compare_call.h"

#include <algorithm>

#include "common/catalog/overrides_limit.h"
#include "common/compare/reference.h"
#include "common/compare/wording.h"
#include "common/core/parallel.h"
#include "common/lyrics/shared_words.h"
#include "server/api/release.h"
#include "server/calls/illustrations.h"
#include "server/messages/arguments.h"
#include "server/messages/match_messages.h"
#include "server/messages/track_message.h"
#include "server/web/report_page.h"

namespace akin {
namespace {

std::string why_unavailable(Facet facet, const CompareSide& a, const CompareSide& b) {
  const bool a_lacks = lacks_audio(a.song(), facet);
  const bool b_lacks = lacks_audio(b.song(), facet);
  if (!a_lacks && !b_lacks) return std::string(lack_behind(facet));
  if (a_lacks && b_lacks && a.lack() == b.lack()) return "the audio of each song " + a.lack();
  return a_lacks ? "the audio of A " + a.lack() : "the audio of B " + b.lack();
}

v1::Facet::Rarity to_enum(Rarity rarity) {
  if (rarity == Rarity::ordinary) return v1::Facet::ORDINARY;
  return rarity == Rarity::rare ? v1::Facet::RARE : v1::Facet::UNCOMMON;
}

/// Adds the facets and their reference, and returns the closest passage of melody.
std::optional<Passage> add_facets(v1::CompareResponse& response, const CompareSide& a,
                                  const CompareSide& b) {
  const Reference& reference = reference_for(a.song(), b.song());
  response.mutable_reference()->set_description(reference.description());
  response.mutable_reference()->set_pieces(reference.pieces);
  response.mutable_reference()->set_pairs(reference.pairs);
  *response.mutable_a_part() = to_stretch(a.song().excerpt);
  *response.mutable_b_part() = to_stretch(b.song().excerpt);

  std::optional<Passage> melody;
  for (const Facet facet : all_facets) {
    v1::Facet& message = *response.add_facets();
    message.set_name(std::string(name_of(facet)));
    message.set_title(std::string(title_of(facet)));
    const std::optional<Resemblance> found = measure(facet, a.song(), b.song());
    if (!found) {
      message.set_unavailable(why_unavailable(facet, a, b));
      continue;
    }
    const double share = rounded(reference.share_as_close(facet, found->value));
    message.set_share_as_close(share);
    message.set_odds(odds_of(share));
    message.set_rarity(to_enum(rarity_of(share)));
    if (found->passage) *message.mutable_passage() = to_message(*found->passage);
    if (facet == Facet::melody_passage) melody = found->passage;
  }
  return melody;
}

v1::Facet lyrics_facet(const std::string& a, const std::string& b, Access access) {
  v1::Facet facet;
  facet.set_name("lyrics");
  facet.set_title("Lyrics");
  // With texts of their own to compare, callers could work a track's lyrics out word by word.
  if (access == Access::anonymous) {
    facet.set_unavailable("comparing lyrics needs a token");
    return facet;
  }
  const bool a_has = has_words(a);
  const bool b_has = has_words(b);
  if (!a_has || !b_has) {
    const std::string who = a_has ? "B has no" : b_has ? "A has no" : "neither song has";
    facet.set_unavailable(who + " lyrics in a tag, a .lrc or .txt file, or the metadata");
    return facet;
  }
  const SharedWords shared = shared_words(a, b);
  facet.mutable_shared_words()->set_vocabulary(rounded(shared.vocabulary));
  for (const SharedPhrase& phrase : shared.phrases) {
    v1::SharedWords::Phrase& message = *facet.mutable_shared_words()->add_phrases();
    message.set_text(phrase.text);
    message.set_words(phrase.words);
  }
  return facet;
}

/// Adds the verdict, after the facets.
void add_verdict(v1::CompareResponse& response, const VersionMatch& match, std::size_t tracks) {
  const auto is_rare = [&](Facet facet) {
    return response.facets(static_cast<int>(facet)).rarity() == v1::Facet::RARE;
  };
  const Finding finding = finding_on(match, tracks);
  const Summary summary =
      summary_of({.finding = finding,
                  .only_a_loop = match.only_a_loop,
                  .rare_melody = is_rare(Facet::melody) || is_rare(Facet::melody_passage),
                  .rare_harmony = is_rare(Facet::harmony) || is_rare(Facet::harmony_passage)});
  for (const Passage& passage : match.passages) *response.add_passages() = to_message(passage);
  set_finding(response, finding);
  response.set_score(match.score);
  response.set_tracks_allowed_for(std::max(tracks, least_tracks));
  response.set_headline(summary.headline);
  response.set_explanation(summary.explanation);
}

v1::CompareResponse compare(Searcher* searcher, WorkerPool& workers, const Caller& caller,
                            const v1::CompareRequest& request) {
  check_upload_size("a.audio and b.audio together",
                    request.a().audio().size() + request.b().audio().size());
  check_size("a_lyrics", request.a_lyrics().size(), max_metadata_bytes);
  check_size("b_lyrics", request.b_lyrics().size(), max_metadata_bytes);
  check_size("a_name", request.a_name().size(), max_tag_bytes);
  check_size("b_name", request.b_name().size(), max_tag_bytes);
  CompareSide a(searcher, workers, caller, request.a(), "a");
  CompareSide b(searcher, workers, caller, request.b(), "b");
  const VersionMatch match = match_both_ways(a.song().music, b.song().music);

  const Passage closest = match.passages.empty() ? Passage{} : match.passages.front();
  const double half = closest.length_seconds / 2;
  parallel_for(2, [&](std::size_t side) {
    if (side == 0) a.listen_around(closest.seed_start_seconds + half * closest.tempo_ratio);
    if (side == 1) b.listen_around(closest.start_seconds + half);
  });

  v1::CompareResponse response;
  *response.mutable_a() = to_message(a.track());
  *response.mutable_b() = to_message(b.track());
  if (request.a().has_audio()) response.mutable_a()->set_path(request.a_name());
  if (request.b().has_audio()) response.mutable_b()->set_path(request.b_name());
  response.set_akin_version(release());
  const std::optional<Passage> melody = add_facets(response, a, b);
  *response.add_facets() = lyrics_facet(
      request.a_lyrics().empty() ? a.track().value("lyrics") : request.a_lyrics(),
      request.b_lyrics().empty() ? b.track().value("lyrics") : request.b_lyrics(), caller.access);
  add_verdict(response, match, searcher ? searcher->read_catalog(count_tracks) : 0);
  if (request.illustrate() || request.write_report())
    *response.mutable_illustrations() = illustrate(a, b, match, melody);
  if (request.write_report()) response.set_report(report_page(response));
  if (!request.illustrate()) response.clear_illustrations();
  return response;
}

}  // namespace

v1::CompareResponse compare_call(Backend& backend, const v1::CompareRequest& request) {
  return compare(&backend.searcher, backend.workers, backend.caller, request);
}

v1::CompareResponse compare_without_catalog(WorkerPool& workers,
                                            const v1::CompareRequest& request) {
  return compare(nullptr, workers, {}, request);
}

}  // namespace akin
