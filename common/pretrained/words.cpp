#include "common/pretrained/words.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <format>
#include <ranges>

#include "common/core/error.h"
#include "common/core/folding.h"
#include "common/core/joined.h"
#include "common/dsp/kernels.h"

namespace akin {
namespace {

constexpr std::size_t max_phrase_words = 4;

std::vector<std::string> words_of_phrase(std::string_view text) {
  const auto is_letter = [](unsigned char c) { return c >= 0x80 || std::isalnum(c) != 0; };
  const auto is_alike = [&](char a, char b) { return is_letter(a) == is_letter(b); };
  const std::string lower = folded(text);
  std::vector<std::string> words;
  for (const auto run : lower | std::views::chunk_by(is_alike)) {
    if (is_letter(run.front())) words.emplace_back(std::from_range, run);
  }
  return words;
}

float magnitude(std::span<const float> weights) {
  return std::ranges::fold_left(weights, 0.0F,
                                [](float total, float weight) { return total + std::abs(weight); });
}

/// Splits off the longest known phrase that `words` start with. Null, with one word split off, if
/// there is none.
const std::vector<float>* take_phrase(const Vocabulary& known,
                                      std::span<const std::string>& words) {
  for (std::size_t length = std::min(words.size(), max_phrase_words); length > 0; --length) {
    if (const auto found = known.find(joined(words.first(length), " ")); found != known.end()) {
      words = words.subspan(length);
      return &found->second;
    }
  }
  words = words.subspan(1);
  return nullptr;
}

Error not_understood(const Manifest& manifest, const std::string& problem) {
  std::vector<std::string> known;
  for (const auto& [phrase, weights] : manifest.words) {
    if (magnitude(weights) > 0) known.push_back(phrase);
  }
  return {Error::Kind::invalid_argument, std::format("{}. The network '{}' knows: {}", problem,
                                                     manifest.name, joined(known, ", "))};
}

}  // namespace

std::string phrase_key(std::string_view phrase) { return joined(words_of_phrase(phrase), " "); }

std::vector<float> weigh_tags(const Manifest& manifest, std::string_view text) {
  const std::vector<std::string> words = words_of_phrase(text);
  std::vector<float> total(manifest.tags.size());
  std::vector<std::string> unknown;
  for (std::span rest = words; !rest.empty();) {
    const std::string& first = rest.front();
    if (const std::vector<float>* weights = take_phrase(manifest.words, rest); weights == nullptr) {
      unknown.push_back("'" + first + "'");
    } else if (magnitude(*weights) > 0) {
      add_scaled(total, *weights, 1 / magnitude(*weights));
    }
  }
  if (!unknown.empty())
    throw not_understood(manifest, "cannot search for " + joined(unknown, " or "));
  if (magnitude(total) == 0) throw not_understood(manifest, "these words describe no sound");
  return total;
}

std::map<std::string, std::string> choose_descriptors(const Manifest& manifest,
                                                      std::span<const float> tag_probabilities) {
  const auto fit = [&](const auto& word) { return dot(word.second, tag_probabilities); };
  std::map<std::string, std::string> chosen;
  for (const auto& [group, words] : manifest.descriptors) {
    chosen[descriptor_prefix + group] = std::ranges::max_element(words, {}, fit)->first;
  }
  return chosen;
}

}  // namespace akin
