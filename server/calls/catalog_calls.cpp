#include "server/calls/catalog_calls.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "common/catalog/derived.h"
#include "common/catalog/files.h"
#include "common/catalog/fingerprints.h"
#include "common/catalog/indexing_notice.h"
#include "common/catalog/learning.h"
#include "common/catalog/names.h"
#include "common/core/folding.h"
#include "common/core/text.h"
#include "common/snapshot/snapshot.h"
#include "server/api/release.h"
#include "server/messages/arguments.h"
#include "server/messages/track_message.h"

namespace akin {
namespace {

v1::ListTracksResponse list_skipped(Catalog& catalog, Row after, std::size_t page_size) {
  v1::ListTracksResponse response;
  const auto files = list_skipped_files(catalog, after, page_size);
  for (const auto& [number, file] : files) {
    v1::SkippedFile& message = *response.add_skipped();
    message.set_path(to_utf8(file.path));
    message.set_reason(file.reason);
  }
  if (files.size() == page_size)
    response.set_next_page_token(std::to_string(files.rbegin()->first));
  return response;
}

std::vector<Row> find_listed(Catalog& catalog, const v1::ListTracksRequest& request, Row after,
                             std::size_t page_size) {
  if (!request.path().empty()) return find_by_path(catalog, request.path(), after, page_size);
  const std::string& words = request.words();
  if (words.empty()) return list_rows(catalog, after, page_size);
  check_size("words", words.size(), max_lookup_bytes);
  // No word finds a name that has only signs in it.
  if (request.prefer_whole_name() || words_of_name(words).empty()) {
    if (const std::vector<Row> whole = find_by_whole_name(catalog, words); !whole.empty()) {
      return {std::from_range,
              std::ranges::subrange(std::ranges::upper_bound(whole, after), whole.end()) |
                  std::views::take(page_size)};
    }
  }
  return find_by_words(catalog, words, after, page_size);
}

v1::ListTracksResponse list_tracks(const Backend& backend, Catalog& catalog,
                                   const v1::ListTracksRequest& request, Row after,
                                   std::size_t page_size) {
  v1::ListTracksResponse response;
  const std::vector<Row> rows = find_listed(catalog, request, after, page_size);
  for (const Row row : rows)
    *response.add_tracks() = backend.listed(to_message(read_track(catalog, row)));
  if (rows.size() == page_size) response.set_next_page_token(std::to_string(rows.back()));
  return response;
}

}  // namespace

v1::Track get_track_call(Backend& backend, const v1::GetTrackRequest& request) {
  return backend.searcher.read_catalog([&](Catalog& catalog) {
    const Track track = read_track(catalog, request.has_lookup()
                                                ? require_track(catalog, "lookup", request.lookup())
                                                : require_track(catalog, "id", request.id()));
    v1::Track message = to_message(track);
    if (track.metadata.contains("lyrics")) message.set_lyrics(track.value("lyrics"));
    return message;
  });
}

v1::ListTracksResponse list_tracks_call(Backend& backend, const v1::ListTracksRequest& request) {
  const std::size_t page_size = count_field("page_size", request.page_size(), default_page_size);
  const Row after = row_after(request.page_token());
  return backend.searcher.read_catalog([&](Catalog& catalog) {
    return request.skipped() ? list_skipped(catalog, after, page_size)
                             : list_tracks(backend, catalog, request, after, page_size);
  });
}

v1::Status get_status_call(Backend& backend, const v1::GetStatusRequest& /*request*/) {
  v1::Status answer = backend.searcher.read_catalog([](Catalog& catalog) {
    v1::Status status;
    status.set_version(release());
    status.set_format_version(format_version());
    status.set_analysis_version(analysis_version);
    status.set_tracks(count_tracks(catalog));
    status.set_is_indexing(is_being_indexed(catalog));
    if (status.tracks() == 0) status.set_folder(to_utf8(catalog.folder().native()));
    status.set_skipped_files(count_skipped_files(catalog));
    status.set_fingerprint(std::string(recipe_of(catalog.settings().kind).name));
    if (const std::optional<Excerpt>& excerpt = catalog.settings().excerpt) {
      status.set_excerpt(std::format("{}:{}", excerpt->start_seconds, excerpt->length_seconds));
    }
    if (const std::optional<PretrainedNetwork>& network = catalog.settings().network) {
      v1::Pretrained& pretrained = *status.mutable_pretrained();
      pretrained.set_name(network->manifest().name);
      pretrained.set_licence(network->manifest().licence);
      pretrained.set_weights_hash(network->manifest().weights_hash);
    }
    status.set_model_tracks(read_model_record(catalog).value_or(ModelRecord{}).track_count);
    status.set_auto_refit(catalog.auto_refit());
    status.set_passage_index(catalog.index_passages());
    status.set_landmark_index(catalog.index_landmarks());
    for (const std::string& source : read_learned_sources(catalog)) status.add_learned_from(source);
    status.set_judgements(count_judgements(catalog));
    for (const Output* output : outputs_for(catalog.settings())) {
      if (const std::size_t count = count_lacking(catalog, *output); count > 0) {
        (*status.mutable_tracks_lacking())[std::string(output->name)] = count;
      }
    }
    return status;
  });
  // With no stored model, a snapshot would fit one and embed every track.
  if (answer.model_tracks() == 0) return answer;
  return backend.searcher.read([&](View& view) {
    answer.set_model_id(view.snapshot.model_id());
    answer.set_model_dimensions(view.snapshot.model().dimensions());
    return answer;
  });
}

}  // namespace akin
