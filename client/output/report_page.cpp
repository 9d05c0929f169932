#include "client/output/report_page.h"

#include <fmt/format.h>
#include <google/protobuf/stubs/strutil.h>

#include <filesystem>
#include <vector>

#include "server/service/json.h"
#include "server/service/web_assets.h"

namespace akin {
namespace {

std::string module_url(std::string_view source) {
  std::string encoded;
  google::protobuf::Base64Escape(std::string(source), &encoded);
  return "data:text/javascript;charset=utf-8;base64," + encoded;
}

/// Gives each module the name by which the others import it.
std::string import_map() {
  std::vector<std::string> entries;
  for (const auto& [name, text] : web_assets()) {
    if (name.ends_with(".js") && !name.starts_with("page/")) {
      entries.push_back(fmt::format(R"("akin/{}": "{}")", name, module_url(text)));
    }
  }
  return fmt::format(R"({{"imports": {{{}}}}})", fmt::join(entries, ",\n"));
}

}  // namespace

std::string report_page(v1::CompareResponse comparison) {
  for (v1::Track* track : {comparison.mutable_a(), comparison.mutable_b()}) {
    track->set_path(std::filesystem::path(track->path()).filename());
    track->clear_raw_path();
    track->clear_attributes();
  }
  // With no "<" in it, no title or tag can end the element that holds the JSON.
  const std::string json = google::protobuf::StringReplace(to_json(comparison), "<", "\\u003c",
                                                           /*replace_all=*/true);
  return fmt::format(fmt::runtime(web_assets().at("report.html")),
                     fmt::arg("style", web_assets().at("comparison.css")),
                     fmt::arg("import_map", import_map()), fmt::arg("comparison", json));
}

}  // namespace akin
