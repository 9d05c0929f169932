#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "common/learn/styles.h"

namespace akin {

/// The style surveys of one revision of a catalogue. Only one is made at a time, so however many
/// callers ask, they take no more memory or cores than one does. Thread-safe.
class SurveyCache {
 public:
  template <typename Make>
  StyleSurvey get(std::int64_t revision, bool by_lyrics, const std::string& column,
                  const Make& make) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(revision_, revision) != revision) surveys_.clear();
    const std::pair key(by_lyrics, column);
    if (!surveys_.contains(key)) surveys_.emplace(key, make());
    return surveys_.at(key);
  }

 private:
  std::mutex mutex_;
  std::int64_t revision_ = 0;
  std::map<std::pair<bool, std::string>, StyleSurvey> surveys_;
};

}  // namespace akin
