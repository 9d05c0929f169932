#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/core/blocks.h"
#include "common/model/fingerprint_kinds.h"
#include "common/pretrained/pretrained_network.h"

// To add to the fingerprint, write an `Extractor` and its `Output` in files of their own, and name
// the output in outputs.cpp. Storing, part files, `status`, `check` and topping up then cover it.

namespace akin {

/// Fingerprints are comparable only if made with the same settings.
struct AnalysisSettings {
  FingerprintKind kind = FingerprintKind::standard;
  std::optional<Excerpt> excerpt;
  std::optional<PretrainedNetwork> network;  ///< Only for the standard kind.

  bool operator==(const AnalysisSettings&) const = default;
};

/// What is found once for each track, for all extractors.
struct SharedFeatures {
  const Frames& frames;
  const Notes& notes;
  const Rhythm& rhythm;
  const std::optional<Key>& key;
};

/// Makes one output for one track. It may follow the stream, but must not keep all of it.
class Extractor {
 public:
  virtual ~Extractor() = default;

  /// The next mono samples, at `sample_rate_hz`.
  virtual void take_samples(std::span<const float> /*samples*/) {}
  /// About the same samples, at the rate that the file has.
  virtual void take_original(std::span<const float> /*samples*/, int /*rate_hz*/) {}
  /// The power spectrum of the next STFT frame. See `Frames::skipped_frames`.
  virtual void take_spectrum(std::span<const float> /*power*/) {}
  /// The output's value, as it is stored.
  virtual Bytes finish(const SharedFeatures& features) = 0;
};

/// One named piece of a fingerprint.
struct Output {
  std::string_view name;  ///< Lower-case letters.
  int version;  ///< Rises whenever the same audio would get a value that cannot be compared.
  std::unique_ptr<Extractor> (*make_extractor)(const AnalysisSettings& settings);
  /// Throws `corrupt` unless `value` has the form that the extractor gives with `settings`.
  void (*verify)(ByteView value, const AnalysisSettings& settings);
  bool needs_network = false;

  bool is_made_with(const AnalysisSettings& settings) const {
    return !needs_network || settings.network;
  }

  /// What its values are stored under, as in "pooled" or "melody_2". Each version has its own key,
  /// so no reader meets a value of another version.
  std::string key() const {
    return std::string(name) + (version == 1 ? "" : '_' + std::to_string(version));
  }
};

using Outputs = std::span<const Output* const>;

/// What an analysis can give today.
Outputs all_outputs();

/// Those that it gives with `settings`.
std::vector<const Output*> outputs_for(const AnalysisSettings& settings);

}  // namespace akin
