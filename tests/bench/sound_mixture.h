#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <span>
#include <vector>

#include "common/dsp/correlation.h"
#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/dsp/statistics.h"
#include "common/model/model.h"

namespace akin::bench {

using Random = std::mt19937_64;

/// A mixture of Gaussians over pooled fingerprints, fitted by k-means. A draw adds up real clips'
/// deviations from their centres with random signs, which has their covariance and needs no matrix.
class SoundMixture {
 public:
  static constexpr std::size_t component_count = 32;

  explicit SoundMixture(std::span<const Pooled> clips)
      : layout_(clips.front()),
        component_of_(cluster(Model::fit(FingerprintKind::standard, clips).embed(clips).vectors)),
        members_(component_count),
        deviations_(flatten(clips, &PooledBlock::values)),
        half_differences_(flatten(clips, &PooledBlock::half_difference)),
        centres_(component_count, deviations_.columns()) {
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
      members_[component_of_[clip]].push_back(clip);
      everyone_.push_back(clip);
    }
    for (const std::size_t clip : everyone_) {
      const std::size_t component = component_of_[clip];
      add_scaled(centres_.row(component), deviations_.row(clip), 1.0F / members_[component].size());
    }
    for (const std::size_t clip : everyone_) {
      add_scaled(deviations_.row(clip), centres_.row(component_of_[clip]), -1);
    }
  }

  std::size_t component_of(std::size_t clip) const { return component_of_[clip]; }

  /// `noise` is added too, in standard deviations within a component, and drawn from
  /// `noise_source`.
  Pooled draw(std::size_t component, Random& random, float noise, Random& noise_source) const {
    std::vector<float> values(centres_.row(component).begin(), centres_.row(component).end());
    add_draw(values, deviations_, members_[component], std::sqrt(own_share), random);
    add_draw(values, deviations_, everyone_, std::sqrt(1 - own_share), random);
    if (noise > 0) add_draw(values, deviations_, everyone_, noise, noise_source);
    std::vector<float> half_difference(half_differences_.columns());
    add_draw(half_difference, half_differences_, everyone_, 1, random);

    Pooled pooled = layout_;
    unflatten(values, pooled, &PooledBlock::values);
    unflatten(half_difference, pooled, &PooledBlock::half_difference);
    return pooled;
  }

 private:
  using Field = std::vector<Half> PooledBlock::*;

  /// A component has too few clips to tell its covariance, so the rest is that of all components.
  static constexpr float own_share = 0.5F;
  static constexpr int terms_per_draw = 48;
  static constexpr int clustering_rounds = 20;

  static std::vector<std::size_t> cluster(const Matrix& vectors) {
    std::vector<std::size_t> chosen(vectors.rows());
    for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = i * component_count / chosen.size();
    for (int round = 0; round < clustering_rounds; ++round) {
      Matrix centres(component_count, vectors.columns());
      for (std::size_t i = 0; i < chosen.size(); ++i) {
        add_scaled(centres.row(chosen[i]), vectors.row(i));
      }
      normalise_rows(centres);
      const Matrix cosines = row_products(vectors, centres);
      for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = index_of_largest(cosines.row(i));
    }
    return chosen;
  }

  static Matrix flatten(std::span<const Pooled> clips, Field field) {
    std::vector<Half> all;
    for (const Pooled& clip : clips) {
      for (const auto& [name, block] : clip) {
        all.insert(all.end(), (block.*field).begin(), (block.*field).end());
      }
    }
    return {to_float(all), all.size() / clips.size()};
  }

  static void unflatten(std::span<const float> values, Pooled& pooled, Field field) {
    for (auto& [name, block] : pooled) {
      to_half(values.first((block.*field).size()), block.*field);
      values = values.subspan((block.*field).size());
    }
  }

  static void add_draw(std::span<float> total, const Matrix& rows,
                       std::span<const std::size_t> from, float deviation, Random& random) {
    const float size = deviation / std::sqrt(terms_per_draw);
    for (int term = 0; term < terms_per_draw; ++term) {
      const std::uint64_t bits = random();
      add_scaled(total, rows.row(from[bits / 2 % from.size()]), bits % 2 == 0 ? size : -size);
    }
  }

  Pooled layout_;
  std::vector<std::size_t> component_of_;
  std::vector<std::vector<std::size_t>> members_;
  std::vector<std::size_t> everyone_;
  Matrix deviations_;
  Matrix half_differences_;
  Matrix centres_;
};

}  // namespace akin::bench
