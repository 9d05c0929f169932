#include "common/core/text.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <ranges>
#include <vector>

namespace akin {

bool is_utf8(std::string_view text) { return to_utf8(text) == text; }

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

std::string to_utf8(std::string_view text) {
  std::string valid;
  return icu::UnicodeString::fromUTF8(text).toUTF8String(valid);
}

std::string printable(std::string_view text) {
  icu::UnicodeString characters = icu::UnicodeString::fromUTF8(text);
  for (int i = 0; i < characters.length(); ++i) {
    if (u_isISOControl(characters[i])) characters.setCharAt(i, u' ');
  }
  std::string safe;
  return characters.toUTF8String(safe);
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n\v\f";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string from_utf16_if_marked(std::string bytes) {
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
  std::string text;
  return icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), "UTF-16")
      .toUTF8String(text);
}

std::string_view take_line(std::string_view& text) {
  const auto is_break = [](char c) { return c == '\r' || c == '\n'; };
  std::size_t end = std::ranges::find_if(text, is_break) - text.begin();
  end += text.substr(end).starts_with("\r\n") ? 2 : 1;
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(line.size());
  return line;
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::pair<std::string_view, std::string_view> split_at(std::string_view text, char separator) {
  const std::size_t at = text.find(separator);
  return {text.substr(0, at), at == std::string_view::npos ? "" : text.substr(at + 1)};
}

std::string year_of(std::string_view date) {
  while (!date.empty()) {
    const std::size_t digits = std::min(date.find_first_not_of("0123456789"), date.size());
    if (digits == 4 || digits >= 8) return std::string(date.substr(0, 4));
    date.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return "";
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> costs(std::from_range, std::views::iota(0UZ, b.size() + 1));
  for (const char c : a) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t i = 1; i <= b.size(); ++i) {
      diagonal = std::exchange(
          costs[i], std::min({costs[i] + 1, costs[i - 1] + 1, diagonal + (c == b[i - 1] ? 0 : 1)}));
    }
  }
  return costs.back();
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace akin
