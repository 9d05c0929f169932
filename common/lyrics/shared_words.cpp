#include "common/lyrics/shared_words.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <unordered_map>

#include "common/lyrics/longest_run.h"
#include "common/lyrics/sung_text.h"
#include "common/lyrics/words.h"

namespace akin {
namespace {

constexpr std::size_t max_phrases = 5;

/// Nearly any two songs in one language share a pair of words.
constexpr std::size_t min_phrase_words = 3;

/// About a verse: enough to recognise a phrase by.
constexpr std::size_t max_quoted_words = 40;

/// A number that no word has.
constexpr int struck_out = -1;

using Numbers = std::unordered_map<std::string_view, int>;

std::vector<int> numbered(std::span<const Word> words, Numbers& numbers) {
  std::vector<int> sequence;
  for (const Word& word : words) {
    sequence.push_back(numbers.emplace(word.folded, numbers.size()).first->second);
  }
  return sequence;
}

double vocabulary_cosine(std::span<const int> a, std::span<const int> b, std::size_t distinct) {
  std::vector<std::array<double, 2>> counts(distinct);
  for (const int word : a) ++counts[word][0];
  for (const int word : b) ++counts[word][1];
  double shared = 0;
  for (const auto& [in_a, in_b] : counts) shared += std::sqrt(in_a * in_b);
  return shared == 0 ? 0 : shared / std::sqrt(1.0 * a.size() * b.size());
}

std::string quote(std::span<const Word> phrase) {
  const auto quoted = phrase.first(std::min(phrase.size(), max_quoted_words));
  std::string text;
  for (const char c :
       std::string_view(quoted.front().written.data(), quoted.back().written.end())) {
    text += c == '\n' ? " / " : std::string(1, c);
  }
  return quoted.size() < phrase.size() ? text + "…" : text;
}

/// `song` with the words of `phrase` struck out wherever any stretch of it recurs.
std::vector<int> without_echoes(std::span<const int> song, std::span<const int> phrase) {
  const auto stretch_at = [](std::span<const int> words, std::size_t start) {
    std::array<int, min_phrase_words> stretch{};
    std::copy_n(words.begin() + start, stretch.size(), stretch.begin());
    return stretch;
  };
  std::set<std::array<int, min_phrase_words>> stretches;
  for (std::size_t i = 0; i + min_phrase_words <= phrase.size(); ++i) {
    stretches.insert(stretch_at(phrase, i));
  }
  std::vector<int> rest(song.begin(), song.end());
  for (std::size_t i = 0; i + min_phrase_words <= song.size(); ++i) {
    if (stretches.contains(stretch_at(song, i))) {
      std::fill_n(rest.begin() + i, min_phrase_words, struck_out);
    }
  }
  return rest;
}

}  // namespace

bool has_words(std::string_view lyrics) { return !split_words(sung_text(lyrics)).empty(); }

SharedWords shared_words(std::string_view a, std::string_view b) {
  const std::string a_text = sung_text(a);
  const std::string b_text = sung_text(b);
  const std::vector<Word> a_words = split_words(a_text);
  const std::vector<Word> b_words = split_words(b_text);
  Numbers numbers;
  std::vector<int> a_numbers = numbered(a_words, numbers);
  const std::vector<int> b_numbers = numbered(b_words, numbers);

  SharedWords shared{vocabulary_cosine(a_numbers, b_numbers, numbers.size())};
  const RunFinder finder(b_numbers);
  while (shared.phrases.size() < max_phrases) {
    const auto [start, length] = finder.longest_in(a_numbers);
    if (length < min_phrase_words) break;
    shared.phrases.push_back({quote(std::span(a_words).subspan(start, length)), length});
    a_numbers = without_echoes(a_numbers, std::span(a_numbers).subspan(start, length));
  }
  return shared;
}

}  // namespace akin
