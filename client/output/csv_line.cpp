#include "client/output/csv_line.h"

namespace akin {
namespace {

bool is_negative_number(std::string_view cell) {
  return cell.size() > 1 && cell[0] == '-' &&
         cell.find_first_not_of("0123456789.", 1) == std::string_view::npos;
}

}  // namespace

std::string csv_line(std::initializer_list<std::string_view> cells) {
  std::string line;
  for (const std::string_view cell : cells) {
    // Semicolons and tabs separate cells in some spreadsheets, so they are quoted too.
    const bool quoted = cell.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    if (quoted) line += '"';
    if (cell.substr(0, 1).find_first_of("=+-@\t\r") == 0 && !is_negative_number(cell)) line += '\'';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    line += quoted ? "\"," : ",";
  }
  line.back() = '\n';
  return line;
}

}  // namespace akin
