#include "common/learn/terms.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <unordered_map>

#include "common/core/hash.h"
#include "common/core/parallel.h"
#include "common/core/text.h"
#include "common/lyrics/sung_text.h"
#include "common/lyrics/words.h"

namespace akin {
namespace {

constexpr std::size_t fragment_characters = 4;

/// Ten times the usual song. It bounds the time that a mislabelled book can take.
constexpr std::size_t max_song_bytes = 8 << 10;

struct Kind {
  std::size_t min_songs;  ///< A rarer term cannot help to classify another song.
  float weight;           ///< Of all of a song's terms of this kind.
};

enum : std::size_t { word, word_pair, fragment };
constexpr std::array<Kind, 3> kinds = {{{2, 1}, {2, 1}, {3, 1.2F}}};

/// The hashes of a song's distinct terms, for each kind.
using Terms = std::array<std::vector<std::uint64_t>, kinds.size()>;

std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0) {
  return hash_bytes(std::as_bytes(std::span(text)), seed);
}

Terms find_terms(std::string_view lyrics) {
  const std::string text = '\n' + to_utf8(sung_text(lyrics).substr(0, max_song_bytes));
  Terms terms;
  for (const Word& next : split_words(text)) {
    if (!terms[word].empty())
      terms[word_pair].push_back(hash_text(next.folded, terms[word].back()));
    terms[word].push_back(hash_text(next.folded));
  }

  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if ((text[i] & 0xC0) != 0x80) starts.push_back(i);  // Not the continuation of a character.
  }
  for (std::size_t i = 0; i + fragment_characters < starts.size(); ++i) {
    const std::size_t bytes = starts[i + fragment_characters] - starts[i];
    terms[fragment].push_back(hash_text(std::string_view(text).substr(starts[i], bytes)));
  }

  for (std::vector<std::uint64_t>& hashes : terms) {
    std::ranges::sort(hashes);
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
    hashes.shrink_to_fit();
  }
  return terms;
}

/// Adds a column for each term of one kind, with its inverse document frequency as the value.
void add_kind(FeatureTable& table, std::span<const Terms> songs, std::size_t kind) {
  std::unordered_map<std::uint64_t, std::size_t> counts;
  for (const Terms& song : songs) {
    for (const std::uint64_t hash : song[kind]) ++counts[hash];
  }
  // The commonest terms come first, where their weights stay in the cache.
  std::vector<std::pair<std::size_t, std::uint64_t>> kept;
  for (const auto& [hash, count] : counts) {
    if (count >= kinds[kind].min_songs) kept.emplace_back(count, hash);
  }
  std::ranges::sort(kept, std::greater());
  std::unordered_map<std::uint64_t, SparseEntry> features;
  for (const auto& [count, hash] : kept) {
    features[hash] = {static_cast<std::uint32_t>(table.columns++),
                      1 + std::log(1.0F * songs.size() / count)};
  }

  parallel_for(songs.size(), [&](std::size_t song) {
    SparseVector found;
    float squares = 0;
    for (const std::uint64_t hash : songs[song][kind]) {
      const auto feature = features.find(hash);
      if (feature == features.end()) continue;
      found.push_back(feature->second);
      squares += found.back().value * found.back().value;
    }
    std::ranges::sort(found, {}, &SparseEntry::column);
    for (SparseEntry& feature : found) feature.value *= kinds[kind].weight / std::sqrt(squares);
    table.songs[song].append_range(found);
  });
}

}  // namespace

FeatureTable terms_of(std::span<const std::string_view> lyrics) {
  std::vector<Terms> terms(lyrics.size());
  parallel_for(lyrics.size(), [&](std::size_t song) { terms[song] = find_terms(lyrics[song]); });
  FeatureTable table{std::vector<SparseVector>(lyrics.size())};
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) add_kind(table, terms, kind);
  return table;
}

}  // namespace akin
