#include "server/web/report_page.h"

#include <google/protobuf/stubs/strutil.h>

#include <filesystem>
#include <format>

#include "server/api/json.h"
#include "server/web/web_assets.h"

namespace akin {
namespace {

/// A page on which the bundle `name` draws `answer`.
std::string page_of(const std::string& name, const Message& answer) {
  // With no "<" in it, no title or tag can end the element that holds the JSON.
  const std::string json =
      google::protobuf::StringReplace(to_json(answer), "<", "\\u003c", /*replace_all=*/true);
  const auto& assets = web_assets();
  return std::vformat(
      assets.at("report.html"),
      std::make_format_args(assets.at(name + ".css"), json, assets.at(name + ".js")));
}

}  // namespace

std::string report_page(v1::CompareResponse comparison) {
  for (v1::Track* track : {comparison.mutable_a(), comparison.mutable_b()}) {
    track->set_path(std::filesystem::path(track->path()).filename());
    track->clear_raw_path();
    track->clear_attributes();
  }
  return page_of("compare_report", comparison);
}

std::string styles_page(const v1::GetStylesResponse& styles) {
  return page_of("styles_report", styles);
}

}  // namespace akin
