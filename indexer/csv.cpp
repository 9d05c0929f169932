#include "indexer/csv.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "common/core/mapped_file.h"
#include "common/core/text.h"

namespace akin {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::size_t max_title_rows = 20;

/// Splits off the first line of `text`, with its ending: LF, CRLF or CR.
std::string_view take_line(std::string_view& text) {
  std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
  end += text.substr(end).starts_with("\r\n") ? 2 : 1;
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(line.size());
  return line;
}

/// libcsv's callbacks, gathered into rows.
class RowParser {
 public:
  explicit RowParser(char separator) {
    csv_init(&parser_, CSV_STRICT_FINI);
    csv_set_delim(&parser_, separator);
    csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  ~RowParser() { csv_free(&parser_); }

  /// The rows that are not empty, stopping at `limit` of them.
  std::vector<CsvRow> parse(std::string_view text, std::size_t limit) {
    while (!text.empty() && rows_.size() < limit) {
      const std::string_view line = take_line(text);
      ++line_;
      if (row_.line == 0 && !trim(line).empty()) row_.line = line_;
      csv_parse(&parser_, line.data(), line.size(), on_cell, on_row, this);
    }
    csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser_, on_cell, on_row, this) != 0) unclosed_quote_line_ = row_.line;
    return std::move(rows_);
  }

  /// Where the row starts whose quote runs to the end of the text, or 0.
  std::size_t unclosed_quote_line() const { return unclosed_quote_line_; }

 private:
  static void on_cell(void* text, std::size_t size, void* self) {
    static_cast<RowParser*>(self)->row_.cells.emplace_back(
        trim({static_cast<const char*>(text), size}));
  }

  static void on_row(int /*terminator*/, void* self) {
    auto& parser = *static_cast<RowParser*>(self);
    CsvRow row = std::exchange(parser.row_, {});
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) parser.rows_.push_back(std::move(row));
  }

  csv_parser parser_{};
  std::size_t line_ = 0;
  std::size_t unclosed_quote_line_ = 0;
  CsvRow row_;
  std::vector<CsvRow> rows_;
};

std::vector<std::string> column_names(const CsvRow& row) {
  std::vector<std::string> names;
  for (const std::string& cell : row.cells) {
    std::ranges::replace(names.emplace_back(ascii_lower(cell)), ' ', '_');
  }
  return names;
}

void require_utf8(const CsvTable& table, std::string_view text) {
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (!is_utf8(line) || line.find('\0') != std::string_view::npos) {
      throw table.error_at(number, "the text is not UTF-8: save the table as \"CSV UTF-8\"");
    }
  }
}

struct Layout {
  char separator;
  std::size_t header_row;
};

std::optional<Layout> find_layout(std::string_view text, std::string_view key_column) {
  for (const char separator : {',', ';', '\t'}) {
    const std::vector<CsvRow> rows = RowParser(separator).parse(text, max_title_rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (std::ranges::count(column_names(rows[i]), key_column) > 0) return Layout{separator, i};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::size_t> CsvTable::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name);
  return found == columns.end() ? std::nullopt : std::optional(found - columns.begin());
}

Error CsvTable::error_at(std::size_t line, const std::string& problem) const {
  return {Error::Kind::invalid_argument,
          fmt::format("{}, line {}: {}", file.string(), line, problem)};
}

CsvTable read_csv(const std::filesystem::path& file, std::string_view key_column) {
  CsvTable table{.file = file};
  const MappedFile mapped(file);
  std::string_view text(reinterpret_cast<const char*>(mapped.bytes().data()),
                        mapped.bytes().size());
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  require_utf8(table, text);

  const std::optional<Layout> layout = find_layout(text, key_column);
  if (!layout) throw table.error_at(1, fmt::format("there is no '{}' column", key_column));
  RowParser parser(layout->separator);
  table.rows = parser.parse(text, text.size());
  if (const std::size_t line = parser.unclosed_quote_line(); line != 0) {
    throw table.error_at(line, "a quote is never closed");
  }

  const CsvRow header = table.rows[layout->header_row];
  table.rows.erase(table.rows.begin(), table.rows.begin() + layout->header_row + 1);
  table.columns = column_names(header);
  for (const std::string& name : table.columns) {
    if (!name.empty() && std::ranges::count(table.columns, name) > 1) {
      throw table.error_at(header.line, "there are two columns named '" + name + "'");
    }
  }
  for (CsvRow& row : table.rows) {
    if (row.cells.size() > table.columns.size()) {
      throw table.error_at(row.line, fmt::format("there are {} values for {} columns: a value that "
                                                 "holds the separator needs quotes around it",
                                                 row.cells.size(), table.columns.size()));
    }
    row.cells.resize(table.columns.size());
  }
  return table;
}

}  // namespace akin
