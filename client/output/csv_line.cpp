#include "client/output/csv_line.h"

namespace akin {

std::string csv_line(std::initializer_list<std::string_view> cells) {
  std::string line;
  for (const std::string_view cell : cells) {
    // Semicolons and tabs separate cells in some spreadsheets, so they are quoted too.
    const bool quoted = cell.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    if (quoted) line += '"';
    if (cell.substr(0, 1).find_first_of("=+-@\t\r") == 0) line += '\'';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    line += quoted ? "\"," : ",";
  }
  line.back() = '\n';
  return line;
}

}  // namespace akin
