#pragma once

#include <exception>
#include <filesystem>
#include <print>
#include <string>
#include <string_view>

#include "indexer/tables/csv.h"

namespace akin {

/// Audio files and their labels, as FOLDER/metadata.csv lists them.
class LabelledFolder {
 public:
  explicit LabelledFolder(const std::filesystem::path& folder)
      : folder_(folder), table_(read_csv(folder / "metadata.csv", "path")) {}

  std::size_t size() const { return table_.rows.size(); }
  bool has(std::string_view column) const { return table_.column(column).has_value(); }
  std::filesystem::path path(std::size_t file) const { return folder_ / label(file, "path"); }

  const std::string& label(std::size_t file, std::string_view column) const {
    if (!has(column)) throw table_.error_at(1, "there is no column " + std::string(column));
    return table_.rows[file].cells[*table_.column(column)];
  }

  bool agree(std::size_t a, std::size_t b, std::string_view column) const {
    return label(a, column) == label(b, column);
  }

 private:
  std::filesystem::path folder_;
  CsvTable table_;
};

/// The `main` of a program whose one argument is such a folder.
inline int measure_folder(int count, char** arguments, void (*measure)(const LabelledFolder&)) {
  if (count != 2) {
    std::println(stderr, "usage: {} FOLDER", arguments[0]);
    return 2;
  }
  try {
    measure(LabelledFolder(arguments[1]));
    return 0;
  } catch (const std::exception& failure) {
    std::println(stderr, "{}", failure.what());
    return 1;
  }
}

}  // namespace akin
