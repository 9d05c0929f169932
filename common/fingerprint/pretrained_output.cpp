#include "common/fingerprint/pretrained_output.h"

#include <cmath>
#include <ranges>

#include "common/dsp/kernels.h"
#include "common/dsp/linear_algebra.h"
#include "common/features/frames/frames.h"
#include "common/fingerprint/pooled_output.h"
#include "common/pretrained/log_mel.h"
#include "common/pretrained/session.h"
#include "common/pretrained/window_sampler.h"
#include "common/pretrained/words.h"

namespace akin {
namespace {

NetworkOutputs listen(const PretrainedNetwork& network,
                      std::span<const WindowSampler::Window> windows) {
  const Manifest& manifest = network.manifest();
  LogMel log_mel(manifest.mel);
  NetworkOutputs all{Matrix(0, manifest.embedding_size), Matrix(0, manifest.tags.size())};
  for (const auto batch : windows | std::views::chunk(manifest.batch)) {
    Matrix input(0, manifest.mel.bands);
    for (const WindowSampler::Window& window : batch)
      input.append(log_mel.of_window(window).values());
    const NetworkOutputs outputs = run_network(network, std::move(input));
    all.embeddings.append(outputs.embeddings.values());
    all.tags.append(outputs.tags.values());
  }
  return all;
}

PooledBlock pool_rows(const Matrix& rows) {
  const std::size_t half = rows.rows() / 2;
  std::vector<float> difference = column_means(row_range(rows, 0, half));
  add_scaled(difference, column_means(row_range(rows, rows.rows() - half, half)), -1);
  return {to_half(column_means(rows)), to_half(difference)};
}

class PretrainedExtractor final : public Extractor {
 public:
  explicit PretrainedExtractor(const PretrainedNetwork& network)
      : network_(network),
        sampler_(std::lround(network.manifest().mel.window_seconds() * sample_rate_hz),
                 network.manifest().windows) {}

  void take_samples(std::span<const float> samples) override { sampler_.push(samples); }

  Bytes finish(const SharedFeatures& /*features*/) override {
    const auto [embeddings, tags] = listen(network_, std::move(sampler_).finish());
    Pooled blocks{{embedding_block, pool_rows(embeddings)}};
    if (!tags.empty()) blocks[tags_block] = {to_half(column_means(tags))};
    return encode(blocks);
  }

 private:
  PretrainedNetwork network_;
  WindowSampler sampler_;
};

std::unique_ptr<Extractor> make_extractor(const AnalysisSettings& settings) {
  return std::make_unique<PretrainedExtractor>(settings.network.value());
}

void verify(ByteView value, const AnalysisSettings& settings) {
  BlockReader::require(settings.network.has_value(), "network");
  const Manifest& manifest = settings.network->manifest();
  const Pooled blocks = decode_pooled(value);
  require_block(blocks, embedding_block, manifest.embedding_size);
  if (!manifest.tags.empty()) require_block(blocks, tags_block, manifest.tags.size());
}

}  // namespace

constinit const Output pretrained_output{.name = "pretrained",
                                         .version = 1,
                                         .make_extractor = make_extractor,
                                         .verify = verify,
                                         .needs_network = true};

Pooled model_input_in(const Fingerprint& fingerprint) {
  Pooled blocks = pooled_in(fingerprint).value();
  blocks.merge(decoded(fingerprint, pretrained_output, decode_pooled).value_or(Pooled()));
  return blocks;
}

Tags descriptors_in(const Fingerprint& fingerprint, const PretrainedNetwork& network) {
  const Manifest& manifest = network.manifest();
  const std::optional<Pooled> blocks = decoded(fingerprint, pretrained_output, decode_pooled);
  if (!blocks || manifest.tags.empty()) return {};
  return choose_descriptors(
             manifest, to_float(require_block(*blocks, tags_block, manifest.tags.size()).values)) |
         std::ranges::to<Tags>();
}

void try_network(const PretrainedNetwork& network) {
  // The last batch of a track may be as small as one.
  listen(network, std::vector<WindowSampler::Window>(network.manifest().batch + 1));
}

}  // namespace akin
