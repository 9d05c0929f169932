#include "client/output/text_table.h"

#include <algorithm>
#include <format>
#include <print>

#include "common/core/text.h"

namespace akin {
namespace {

/// In terminal columns, by std::format's own estimate: no text is wider than it has bytes.
std::size_t width_of(const std::string& text) {
  return 2 * text.size() - std::formatted_size("{:<{}}", text, text.size());
}

}  // namespace

TextTable::TextTable(std::vector<std::string> headings) : headings_(std::move(headings)) {}

void TextTable::add(std::vector<std::string> row) {
  for (std::string& cell : row) cell = printable(cell);
  rows_.push_back(std::move(row));
}

void TextTable::print(std::FILE* stream) const {
  if (rows_.empty()) return;
  std::vector<std::string> lines(rows_.size() + 1);
  for (std::size_t column = 0; column < rows_.front().size(); ++column) {
    std::size_t width = 0;
    for (const auto& row : rows_) width = std::max(width, width_of(row[column]));
    if (width == 0) continue;

    std::string heading = headings_.empty() ? "" : headings_[column];
    const bool to_right = heading.starts_with('>');
    if (to_right) heading.erase(0, 1);
    width = std::max(width, heading.size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string& cell = line == 0 ? heading : rows_[line - 1][column];
      lines[line] +=
          to_right ? std::format("{:>{}}  ", cell, width) : std::format("{:<{}}  ", cell, width);
    }
  }
  for (std::string& line : lines) {
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty()) std::println(stream, "{}", line);
  }
}

}  // namespace akin
