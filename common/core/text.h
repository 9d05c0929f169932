#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace akin {

bool is_utf8(std::string_view text);
bool is_ascii(std::string_view text);

/// `text` with U+FFFD in place of each byte sequence that is not UTF-8.
std::string to_utf8(std::string_view text);

/// `text` as one line of UTF-8 that is safe on a terminal: control characters become spaces.
std::string printable(std::string_view text);

/// `text` without ASCII white space at either end.
std::string_view trim(std::string_view text);

std::string_view without_byte_order_mark(std::string_view text);

/// A text file as UTF-8, if it starts with the byte order mark of UTF-16. Otherwise as it is.
std::string from_utf16_if_marked(std::string bytes);

/// Splits off the first line of `text`, with its ending: LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

std::string ascii_lower(std::string_view text);

/// Nothing unless all of `text` is a number that fits.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
  return failure == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// The text before the first `separator`, and that after it, which is empty if there is none.
std::pair<std::string_view, std::string_view> split_at(std::string_view text, char separator);

/// As in "2009", "2009-06-01", "01/06/2009" or "20090601". Empty if `date` has no such year.
std::string year_of(std::string_view date);

/// How many bytes must be added, dropped or changed to turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// As in "1 track" and "3 tracks".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace akin
