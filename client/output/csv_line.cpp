#include "client/output/csv_line.h"

#include <algorithm>
#include <cctype>

namespace akin {
namespace {

/// A spreadsheet would take it for a formula that could do something. One that starts with a minus
/// and has only the characters of an id can neither call a function nor reach another program.
bool is_risky(std::string_view cell) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.';
  };
  if (cell.starts_with('-')) return !std::ranges::all_of(cell, is_plain);
  return cell.substr(0, 1).find_first_of("=+@\t\r") == 0;
}

}  // namespace

std::string csv_line(std::initializer_list<std::string_view> cells) {
  std::string line;
  for (const std::string_view cell : cells) {
    // Semicolons and tabs separate cells in some spreadsheets, so they are quoted too.
    const bool quoted = cell.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    if (quoted) line += '"';
    if (is_risky(cell)) line += '\'';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    line += quoted ? "\"," : ",";
  }
  line.back() = '\n';
  return line;
}

}  // namespace akin
