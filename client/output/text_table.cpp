#include "client/output/text_table.h"

#include <sys/ioctl.h>

#include <algorithm>
#include <cstdlib>
#include <format>
#include <print>

#include <functional>
#include "common/core/text.h"

namespace akin {
namespace {

constexpr std::string_view gap = "  ";
constexpr std::size_t width_of_no_terminal = 250;
constexpr std::size_t narrowest_cut_column = 12;
/// A longer id or path pushes the rest of its own row to the right, and no other row.
constexpr std::size_t widest_padding = 100;

struct Column {
  std::size_t index;
  std::string heading;
  bool is_right_aligned;
  bool may_cut;
  std::size_t width;
};

/// In terminal columns, by std::format's own estimate: no text is wider than it has bytes.
std::size_t width_of(const std::string& text) {
  return 2 * text.size() - std::formatted_size("{:<{}}", text, text.size());
}

std::size_t terminal_width(std::FILE* stream) {
  if (winsize size{}; ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    return size.ws_col;
  const char* columns = std::getenv("COLUMNS");
  return parse_number<std::size_t>(columns == nullptr ? "" : columns)
      .value_or(width_of_no_terminal);
}

/// Narrows the widest columns first.
void fit(std::vector<Column>& columns, std::size_t line_width) {
  std::size_t total = 0;
  for (Column& column : columns) {
    column.width = std::min(column.width, column.may_cut ? line_width : widest_padding);
    total += column.width + gap.size();
  }
  const auto spare = [](const Column& column) {
    const std::size_t least = std::max(narrowest_cut_column, column.heading.size());
    return column.may_cut && column.width > least ? column.width : 0;
  };
  for (; total > line_width + gap.size(); --total) {
    Column& widest = *std::ranges::max_element(columns, {}, spare);
    if (spare(widest) == 0) break;
    --widest.width;
  }
}

void print_line(std::FILE* stream, const std::vector<Column>& columns,
                const std::function<std::string(const Column&)>& cell_of) {
  std::string line;
  for (const Column& column : columns) {
    std::string cell = cell_of(column);
    if (column.may_cut && width_of(cell) > column.width)
      cell = std::format("{:.{}}…", cell, column.width - 1);
    line += column.is_right_aligned ? std::format("{:>{}}", cell, column.width)
                                    : std::format("{:<{}}", cell, column.width);
    line += gap;
  }
  line.erase(line.find_last_not_of(' ') + 1);
  if (!line.empty()) std::println(stream, "{}", line);
}

}  // namespace

TextTable::TextTable(std::vector<std::string> headings) : headings_(std::move(headings)) {}

void TextTable::add(std::vector<std::string> row) {
  for (std::string& cell : row) cell = printable(cell);
  rows_.push_back(std::move(row));
}

void TextTable::print(std::FILE* stream) const {
  if (rows_.empty()) return;
  std::vector<Column> columns;
  for (std::size_t index = 0; index < rows_.front().size(); ++index) {
    std::size_t width = 0;
    for (const auto& row : rows_) width = std::max(width, width_of(row[index]));
    if (width == 0) continue;
    std::string heading = headings_.empty() ? "" : headings_[index];
    const bool is_right_aligned = heading.starts_with('>');
    if (is_right_aligned) heading.erase(0, 1);
    const bool may_cut =
        !is_right_aligned && heading != "ID" && heading != "PATH" && heading != "FILE";
    columns.push_back({index, heading, is_right_aligned, may_cut, std::max(width, heading.size())});
  }
  // With no headings, it is a list of statements, which may as well wrap.
  fit(columns, headings_.empty() ? width_of_no_terminal : terminal_width(stream));

  print_line(stream, columns, &Column::heading);
  for (const auto& row : rows_)
    print_line(stream, columns, [&](const Column& column) { return row[column.index]; });
}

}  // namespace akin
