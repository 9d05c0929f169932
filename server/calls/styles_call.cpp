#include "server/calls/styles_call.h"

#include "common/catalog/filter_values.h"
#include "common/snapshot/snapshot.h"
#include "server/calls/style_cache.h"
#include "server/messages/arguments.h"

namespace akin {
namespace {

using Rows = google::protobuf::RepeatedPtrField<v1::GetStylesResponse::Row>;

void add_rows(Rows& rows, const Table<double>& table) {
  for (std::size_t i = 0; i < table.rows(); ++i) {
    rows.Add()->mutable_values()->Add(table.row(i).begin(), table.row(i).end());
  }
}

v1::GetStylesResponse to_message(const StyleConfusion& found, v1::GetStylesRequest::By by) {
  v1::GetStylesResponse response;
  for (const std::string& style : found.styles) response.add_styles(style);
  response.set_accuracy(found.accuracy);
  if (found.accuracy_by_artist) response.set_accuracy_by_artist(*found.accuracy_by_artist);
  add_rows(*response.mutable_confusion(), found.confusion);
  add_rows(*response.mutable_similarity(), style_similarity(found.confusion));
  response.set_by(by);
  response.set_songs(found.songs);
  response.set_chance(found.chance);
  response.set_styles_left_out(found.styles_left_out);
  return response;
}

}  // namespace

v1::GetStylesResponse get_styles_call(Backend& backend, const v1::GetStylesRequest& request) {
  require(v1::GetStylesRequest::By_IsValid(request.by()), "by", "give SOUND or LYRICS");
  StyleOptions options{.on_step = [&] { backend.caller.throw_if_given_up(); }};
  if (!request.column().empty()) options.column = metadata_name(request.column());
  require(options.column != "lyrics", "column", "lyrics are not styles");
  const bool by_lyrics = request.by() == v1::GetStylesRequest::LYRICS;
  const StyleConfusion found = backend.read([&](View& view) {
    return backend.styles.get(
        view.snapshot.serial(), by_lyrics, options.column, options.on_step, [&] {
          return by_lyrics ? classify_by_lyrics(view.catalog, options)
                           : classify_by_sound(view.catalog, view.snapshot.model(), options);
        });
  });
  return to_message(found, request.by());
}

v1::GetStylesResponse styles_without_catalog(std::vector<StyledSong> songs,
                                             const std::string& column) {
  return to_message(classify_by_lyrics(std::move(songs), {column}), v1::GetStylesRequest::LYRICS);
}

}  // namespace akin
