#include "common/core/text.h"

#include <utf8.h>

#include <algorithm>
#include <cctype>

namespace akin {

bool is_utf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string to_utf8(std::string_view text) {
  // The library throws on a sequence cut short by the end of the text, but not by another byte.
  std::string valid = utf8::replace_invalid(std::string(text) + ' ');
  valid.pop_back();
  return valid;
}

std::string printable(std::string_view text) {
  std::u32string characters = utf8::utf8to32(to_utf8(text));
  const auto is_control = [](char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); };
  std::ranges::replace_if(characters, is_control, U' ');
  return utf8::utf32to8(characters);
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

std::string year_of(std::string_view date) {
  const auto is_digit = [](unsigned char c, int) { return std::isdigit(c) != 0; };
  const auto digits = std::search_n(date.begin(), date.end(), 4, 0, is_digit);
  return digits == date.end() ? "" : std::string(digits, 4);
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace akin
