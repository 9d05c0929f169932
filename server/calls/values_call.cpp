#include "server/calls/values_call.h"

#include "common/catalog/filter_values.h"
#include "server/messages/arguments.h"
#include "server/messages/filters.h"

namespace akin {

v1::ListValuesResponse list_values_call(Backend& backend, const v1::ListValuesRequest& request) {
  const std::size_t page_size =
      count_field("page_size", request.page_size(), default_page_size, max_values_per_page);
  const std::size_t skipped = row_after(request.page_token());
  return backend.searcher.read_catalog([&](Catalog& catalog) {
    v1::ListValuesResponse response;
    if (request.column().empty()) {
      for (std::string& name : list_columns(catalog)) response.add_columns(std::move(name));
      return response;
    }
    const ValuePage page =
        count_values(catalog, require_column(catalog, "column", request.column()), request.prefix(),
                     skipped, page_size);
    for (const auto& [value, tracks] : page.values) {
      v1::ListValuesResponse::Value& listed = *response.add_values();
      listed.set_value(value);
      listed.set_tracks(tracks);
    }
    if (page.next) response.set_next_page_token(std::to_string(*page.next));
    return response;
  });
}

}  // namespace akin
