#include "indexer/tables/csv.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <format>
#include <functional>
#include <numeric>
#include <utility>

#include "common/catalog/filter_values.h"
#include "common/core/mapped_file.h"
#include "common/core/text.h"

namespace akin {
namespace {

constexpr std::size_t max_title_rows = 20;
constexpr std::size_t max_head_bytes = 1 << 20;

/// Tabs come first, because under another separator they would be trimmed away.
constexpr std::array separators = {'\t', ',', ';'};

/// libcsv's callbacks, gathered into rows.
class RowParser {
 public:
  explicit RowParser(char separator) {
    csv_init(&parser_, strict);
    csv_set_delim(&parser_, separator);
    csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  ~RowParser() { csv_free(&parser_); }

  /// Passes on the rows that are not empty, until `take` returns false.
  void parse(std::string_view text, const std::function<bool(CsvRow&)>& take) {
    while (!text.empty()) {
      const std::string_view line = take_line(text);
      ++line_;
      if (row_.line == 0 && !trim(line).empty()) row_.line = line_;
      if (!feed(line)) {
        fault_ =
            "text follows a closing quote: put quotes around the whole value, and double those "
            "inside it";
        return;
      }
      if (finished_ && !take(*finished_)) return;
      finished_.reset();
    }
    if (csv_fini(&parser_, on_cell, on_row, this) != 0) fault_ = "a quote is never closed";
    if (finished_) take(*finished_);
  }

  /// Throws if parsing stopped at a quote.
  void check(const CsvTable& table) const {
    if (!fault_.empty()) throw table.error_at(row_.line, fault_);
  }

 private:
  static constexpr unsigned char strict = CSV_STRICT | CSV_STRICT_FINI;

  /// Strict, except that a quote inside a plain value, as in `12" mix`, can only be text.
  bool feed(std::string_view line) {
    while (true) {
      line.remove_prefix(csv_parse(&parser_, line.data(), line.size(), on_cell, on_row, this));
      if (line.empty() || parser_.quoted != 0) return line.empty();
      csv_set_opts(&parser_, 0);
      csv_parse(&parser_, line.data(), 1, on_cell, on_row, this);
      csv_set_opts(&parser_, strict);
      line.remove_prefix(1);
    }
  }

  static void on_cell(void* text, std::size_t size, void* self) {
    static_cast<RowParser*>(self)->row_.cells.emplace_back(
        trim({static_cast<const char*>(text), size}));
  }

  static void on_row(int /*terminator*/, void* self) {
    auto& parser = *static_cast<RowParser*>(self);
    CsvRow row = std::exchange(parser.row_, {});
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) parser.finished_ = std::move(row);
  }

  csv_parser parser_{};
  std::size_t line_ = 0;
  std::string fault_;
  CsvRow row_;
  std::optional<CsvRow> finished_;  // Exceptions cannot pass through libcsv, so rows wait here.
};

std::vector<std::string> column_names(const CsvRow& row) {
  std::vector<std::string> names;
  std::ranges::transform(row.cells, std::back_inserter(names), metadata_name);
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

std::string_view text_of(const MappedFile& file) {
  return without_byte_order_mark(as_text(file.bytes()));
}

struct Layout {
  char separator;
  std::vector<CsvRow> head;  ///< The rows down to the one that has the key column.
};

std::optional<Layout> find_layout(std::string_view text, std::string_view key_column) {
  for (const char separator : separators) {
    Layout layout{separator};
    bool found = false;
    RowParser(separator).parse(text.substr(0, max_head_bytes), [&](CsvRow& row) {
      found = std::ranges::count(column_names(row), key_column) > 0;
      layout.head.push_back(std::move(row));
      return !found && layout.head.size() < max_title_rows;
    });
    if (found) return layout;
  }
  return std::nullopt;
}

/// Fills in the rows below the header, with the cells at `positions` of the `width` that they have.
void read_rows(CsvTable& table, std::string_view text, const Layout& layout, std::size_t width,
               const std::vector<std::size_t>& positions) {
  RowParser parser(layout.separator);
  parser.parse(text, [&](CsvRow& row) {
    if (row.line <= layout.head.back().line) return true;
    if (row.cells.size() > width) {
      throw table.error_at(row.line, std::format("there are {} values for {} columns: a value that "
                                                 "holds the separator needs quotes around it",
                                                 row.cells.size(), width));
    }
    row.cells.resize(width);
    CsvRow& kept = table.rows.emplace_back(CsvRow{row.line});
    for (const std::size_t at : positions) kept.cells.push_back(std::move(row.cells[at]));
    return true;
  });
  parser.check(table);
}

}  // namespace

std::optional<std::size_t> CsvTable::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name);
  return found == columns.end() ? std::nullopt : std::optional(found - columns.begin());
}

Error CsvTable::error_at(std::size_t line, const std::string& problem) const {
  return {Error::Kind::invalid_argument,
          std::format("{}, line {}: {}", file.string(), line, problem)};
}

CsvTable read_csv(const std::filesystem::path& file, std::string_view key_column) {
  CsvTable table{.file = file};
  const MappedFile mapped(file);
  const std::string_view text = text_of(mapped);
  require_utf8(table, text);
  const std::optional<Layout> layout = find_layout(text, key_column);
  if (!layout) throw table.error_at(1, std::format("there is no '{}' column", key_column));

  table.columns = column_names(layout->head.back());
  for (const std::string& name : table.columns) {
    if (!name.empty() && std::ranges::count(table.columns, name) > 1) {
      throw table.error_at(layout->head.back().line, "there are two columns named '" + name + "'");
    }
  }
  std::vector<std::size_t> all(table.columns.size());
  std::iota(all.begin(), all.end(), 0);
  read_rows(table, text, *layout, all.size(), all);
  return table;
}

std::optional<CsvTable> read_grouped_csv(const std::filesystem::path& file,
                                         std::string_view key_column,
                                         const std::vector<std::string>& wanted) {
  const MappedFile mapped(file);
  const std::string_view text = text_of(mapped);
  const std::optional<Layout> layout = find_layout(text, key_column);
  if (!layout || layout->head.size() < 3) return std::nullopt;
  const auto header = std::span(layout->head).last<3>();
  const std::vector<std::string> keys = column_names(header[2]);
  if (keys.front() != key_column || !header[0].cells.front().empty()) return std::nullopt;

  std::vector<std::string> groups = column_names(header[0]);
  std::vector<std::string> names = column_names(header[1]);
  names.resize(std::max(names.size(), keys.size()));
  groups.resize(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (groups[i].empty() && i > 0) groups[i] = groups[i - 1];  // As merged cells are saved.
    names[i] = groups[i] + '/' + names[i];
  }
  names.front() = key_column;

  CsvTable table{.file = file, .columns = {std::string(key_column)}};
  table.columns.append_range(wanted);
  require_utf8(table, text);
  std::vector<std::size_t> positions;
  for (const std::string& name : table.columns) {
    if (const auto count = std::ranges::count(names, name); count != 1) {
      throw table.error_at(header[1].line,
                           std::format("there are {} columns named '{}'", count, name));
    }
    positions.push_back(std::ranges::find(names, name) - names.begin());
  }
  read_rows(table, text, *layout, names.size(), positions);
  return table;
}

}  // namespace akin
