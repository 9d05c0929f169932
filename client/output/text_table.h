#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace akin {

/// Aligned columns, for people. Cells may hold any bytes: they are made safe for a terminal.
class TextTable {
 public:
  /// A heading that starts with `>` aligns its column to the right. With no headings, there is no
  /// header row.
  explicit TextTable(std::vector<std::string> headings = {});

  void add(std::vector<std::string> row);

  /// Leaves out the columns that are empty in every row. To fit the terminal, it cuts the longest
  /// cells short, but never an id or a path, which people copy.
  void print(std::FILE* stream = stdout) const;

 private:
  std::vector<std::string> headings_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace akin
