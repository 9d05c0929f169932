#include "client/fetch/musicnn_graph.h"

#include <format>
#include <utility>

#include "client/fetch/onnx_text.h"
#include "common/core/joined.h"

namespace akin {
namespace {

constexpr int mel_bands = 96;

/// ONNX Runtime pools channels in vector code only if there is a multiple of this many.
constexpr int channel_block = 16;

/// Writes nodes in ONNX's text syntax. Each call returns the name of the value that it makes.
class GraphWriter {
 public:
  /// `operation` may have attributes, as in "Concat<axis = 1>".
  std::string node(const std::string& operation, const std::vector<std::string>& inputs) {
    std::string name = std::format("value{}", ++count_);
    nodes_ += std::format("{} = {}({})\n", name, operation, joined(inputs, ", "));
    return name;
  }

  std::string integers(const std::vector<int>& values) {
    return node(
        std::format("Constant<value = int64[{}] {{{}}}>", values.size(), joined(values, ", ")), {});
  }

  std::string weights(const StoredTensor& tensor) {
    std::string name = std::format("weights{}", ++count_);
    weights_[name] = tensor;
    return name;
  }

  std::string finish(const std::string& embedding, const std::string& tags) const {
    return assemble_onnx(std::format(R"(
      musicnn (float[windows, 187, 96] mel) => (float[windows, 200] embedding, float[1, 100] tags) {{
        {}
        embedding = Identity({})
        tags = Identity({})
      }})",
                                     nodes_, embedding, tags),
                         weights_);
  }

 private:
  int count_ = 0;
  std::string nodes_;
  Checkpoint weights_;
};

/// One trained copy of the network. TensorFlow numbers the layers of each kind in the order in
/// which they are made, so they are made in that order here. Values are laid out as window,
/// channel, time.
class Layers {
 public:
  Layers(GraphWriter& graph, const Checkpoint& checkpoint)
      : graph_(graph), checkpoint_(checkpoint) {}

  /// Returns the embeddings, and the probabilities of the tags.
  std::pair<std::string, std::string> apply(const std::string& mel) {
    const std::string input = normalise(graph_.node("Unsqueeze", {mel, graph_.integers({1})}));
    // Two sets of filters are shaped for timbre, and three for rhythm.
    const std::string front =
        graph_.node("Concat<axis = 1>",
                    {filter(input), filter(input), filter(input), filter(input), filter(input)});
    const std::string first = convolve(front);
    const std::string second = graph_.node("Add", {convolve(first), first});
    const std::string third = graph_.node("Add", {convolve(second), second});
    const std::string all = graph_.node("Concat<axis = 1>", {front, first, second, third});
    const std::string pooled =
        graph_.node("Concat<axis = 2>", {graph_.node("ReduceMax<axes = [2]>", {all}),
                                         graph_.node("ReduceMean<axes = [2]>", {all})});
    const std::string hidden = dense(normalise(graph_.node("Flatten", {pooled})));
    const std::string embedding = normalise(graph_.node("Relu", {hidden}));
    return {embedding, graph_.node("Sigmoid", {dense(embedding)})};
  }

 private:
  /// A tensor of the next layer of a kind.
  const StoredTensor& tensor(const std::string& kind, const char* name) {
    const int number = made_[kind];
    return checkpoint_.at(number == 0 ? std::format("{}/{}", kind, name)
                                      : std::format("{}_{}/{}", kind, number, name));
  }

  /// Those tensors, of which the layer is then made.
  std::vector<std::string> take(const std::string& kind, const std::vector<const char*>& names) {
    std::vector<std::string> values;
    for (const char* name : names) values.push_back(graph_.weights(tensor(kind, name)));
    ++made_[kind];
    return values;
  }

  std::string normalise(const std::string& input) {
    std::vector inputs =
        take("batch_normalization", {"gamma", "beta", "moving_mean", "moving_variance"});
    inputs.insert(inputs.begin(), input);
    return graph_.node("BatchNormalization<epsilon = 0.001>", inputs);
  }

  std::string dense(const std::string& input) {
    const std::vector layer = take("dense", {"kernel", "bias"});
    return graph_.node("Gemm", {input, layer[0], layer[1]});
  }

  /// Filters over time and frequency, of which each keeps its greatest response at each time.
  /// As published, that is found after rectifying and normalising. Finding it first is the same and
  /// much cheaper, once each filter that the normalisation would turn over has been turned over.
  std::string filter(const std::string& input) {
    const std::vector shape = tensor("conv2d", "kernel").shape;
    const int frames = shape.at(0);
    const int bands = shape.at(1);
    const int filters = shape.at(3);
    const std::vector layer = take("conv2d", {"kernel", "bias"});
    const std::string signs =
        graph_.node("Sign", {graph_.weights(tensor("batch_normalization", "gamma"))});
    std::string kernel =
        graph_.node("Transpose<perm = [3, 2, 0, 1]>", {graph_.node("Mul", {layer[0], signs})});
    const int spare = (channel_block - filters % channel_block) % channel_block;
    kernel = graph_.node("Pad", {kernel, graph_.integers({0, 0, 0, 0, spare, 0, 0, 0})});
    const auto by_channel = [&](const std::string& values) {
      return graph_.node("Unsqueeze", {values, graph_.integers({1})});
    };

    std::string value = graph_.node(
        std::format("Conv<pads = [{}, 0, {}, 0]>", (frames - 1) / 2, frames / 2), {input, kernel});
    value =
        graph_.node(std::format("MaxPool<kernel_shape = [1, {}]>", mel_bands - bands + 1), {value});
    value = graph_.node("Squeeze", {value, graph_.integers({3})});
    value = graph_.node(
        "Slice", {value, graph_.integers({0}), graph_.integers({filters}), graph_.integers({1})});
    value = graph_.node("Mul", {value, by_channel(signs)});
    value = graph_.node("Add", {value, by_channel(layer[1])});
    return normalise(graph_.node("Relu", {value}));
  }

  /// Filters over time and every channel.
  std::string convolve(const std::string& input) {
    const std::vector layer = take("conv2d", {"kernel", "bias"});
    const std::string kernel = graph_.node(
        "Transpose<perm = [2, 1, 0]>", {graph_.node("Squeeze", {layer[0], graph_.integers({2})})});
    return normalise(
        graph_.node("Relu", {graph_.node("Conv<pads = [3, 3]>", {input, kernel, layer[1]})}));
  }

  GraphWriter& graph_;
  const Checkpoint& checkpoint_;
  std::map<std::string, int> made_;
};

}  // namespace

std::string build_musicnn_graph(const Checkpoint& million_songs, const Checkpoint& magnatagatune) {
  GraphWriter graph;
  const auto [embedding, style_tags] = Layers(graph, million_songs).apply("mel");
  const std::string first = graph.node("Slice", {"mel", graph.integers({0}), graph.integers({1})});
  const std::string instrument_tags = Layers(graph, magnatagatune).apply(first).second;
  return graph.finish(
      embedding, graph.node("Concat<axis = 1>",
                            {graph.node("ReduceMean<axes = [0]>", {style_tags}), instrument_tags}));
}

}  // namespace akin
