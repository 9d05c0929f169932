#include "common/lyrics/sung_text.h"

#include "common/core/text.h"

namespace akin {
namespace {

std::string_view without_leading_marks(std::string_view line) {
  for (line = trim(line); line.starts_with('[') && line.find(']') != std::string_view::npos;) {
    line = trim(line.substr(line.find(']') + 1));
  }
  return line;
}

std::string without_word_times(std::string_view line) {
  std::string kept;
  while (!line.empty()) {
    const std::size_t end = line.starts_with('<') ? line.find_first_not_of("0123456789:.", 1) : 0;
    if (end > 1 && end < line.size() && line[end] == '>') {
      line.remove_prefix(end + 1);
      continue;
    }
    if (line.front() != ' ' || !kept.ends_with(' ')) kept += line.front();
    line.remove_prefix(1);
  }
  return kept;
}

}  // namespace

std::string sung_text(std::string_view lyrics) {
  std::string text;
  while (!lyrics.empty()) {
    const std::string line = without_word_times(without_leading_marks(take_line(lyrics)));
    if (const std::string_view sung = trim(line); !sung.empty()) text.append(sung) += '\n';
  }
  return text;
}

}  // namespace akin
