#include "client/output/report_page.h"

#include <google/protobuf/stubs/strutil.h>

#include <filesystem>
#include <format>
#include <vector>

#include "common/core/error.h"
#include "common/core/joined.h"
#include "common/core/log.h"
#include "common/core/staged_file.h"
#include "common/core/text.h"
#include "server/api/json.h"
#include "server/web/web_assets.h"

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
      entries.push_back(std::format(R"("akin/{}": "{}")", name, module_url(text)));
    }
  }
  return std::format(R"({{"imports": {{{}}}}})", joined(entries, ",\n"));
}

/// A page on which `script`, one of the web assets, draws `answer`.
std::string page_of(std::string_view script, std::string_view style, const Message& answer) {
  // With no "<" in it, no title or tag can end the element that holds the JSON.
  const std::string json =
      google::protobuf::StringReplace(to_json(answer), "<", "\\u003c", /*replace_all=*/true);
  const std::string modules = import_map();
  return std::vformat(web_assets().at("report.html"),
                      std::make_format_args(style, modules, json, script));
}

}  // namespace

std::string report_page(v1::CompareResponse comparison) {
  for (v1::Track* track : {comparison.mutable_a(), comparison.mutable_b()}) {
    track->set_path(std::filesystem::path(track->path()).filename());
    track->clear_raw_path();
    track->clear_attributes();
  }
  return page_of("compare_report.js", web_assets().at("comparison.css"), comparison);
}

std::string styles_page(const v1::GetStylesResponse& styles) {
  const auto& assets = web_assets();
  return page_of("styles_report.js",
                 std::format("{}{}", assets.at("comparison.css"), assets.at("heat_map.css")),
                 styles);
}

void check_page_name(const std::string& file) {
  const std::string extension = ascii_lower(std::filesystem::path(file).extension().native());
  if (extension != ".html" && extension != ".htm") {
    throw Error(Error::Kind::invalid_argument, "--html: the file's name must end in .html");
  }
}

void write_page(const std::string& file, const std::string& page) {
  write_to_file(file, [&](std::ostream& stream) { stream << page; });
  log_info("wrote " + file);
}

}  // namespace akin
