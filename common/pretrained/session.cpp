#include "common/pretrained/session.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <optional>
#include <ranges>

#include "common/core/error.h"
#include "common/core/text.h"

#ifdef AKIN_HAS_ONNXRUNTIME
#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

namespace akin {
namespace {

/// It is loaded by hand so that a worker with no network does not pay for it.
const Ort::Env& environment() {
  static const Ort::Env* const loaded = [] {
    // By its whole path, since a sanitizer's `dlopen` does not use the program's search path.
    const auto file = std::filesystem::read_symlink("/proc/self/exe")
                          .replace_filename("runtime/libonnxruntime.so.1");
    void* library = ::dlopen(file.c_str(), RTLD_NOW);
    void* entry = library == nullptr ? nullptr : ::dlsym(library, "OrtGetApiBase");
    const OrtApi* api =
        entry == nullptr
            ? nullptr
            : reinterpret_cast<decltype(&OrtGetApiBase)>(entry)()->GetApi(ORT_API_VERSION);
    if (api == nullptr) {
      throw Error(Error::Kind::internal,
                  "akin is not wholly installed: it cannot load ONNX Runtime");
    }
    Ort::InitApi(api);
    return new Ort::Env(ORT_LOGGING_LEVEL_FATAL);  // Never freed, since sessions may outlive it.
  }();
  return *loaded;
}

Ort::Session& session_for(const PretrainedNetwork& network) {
  thread_local std::string loaded_hash;
  thread_local std::optional<Ort::Session> session;
  if (!session || loaded_hash != network.manifest().weights_hash) {
    const Ort::Env& runtime = environment();
    const Bytes weights = network.read_weights();
    Ort::SessionOptions options;
    options.SetIntraOpNumThreads(1);  // Each core has a worker of its own.
    session.emplace(runtime, weights.data(), weights.size(), options);
    loaded_hash = network.manifest().weights_hash;
  }
  return *session;
}

Error misfit(const PretrainedNetwork& network, std::string_view problem) {
  return {Error::Kind::corrupt, std::format("cannot run {}: {}", network.weights_file().string(),
                                            printable(trim(problem)))};
}

/// Nothing unless `tensor` holds rows of `columns` finite numbers.
std::optional<Matrix> to_matrix(const Ort::Value& tensor, std::size_t columns) {
  const auto info = tensor.GetTensorTypeAndShapeInfo();
  const std::size_t count = info.GetElementCount();
  if (info.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT || count == 0 ||
      count % columns != 0)
    return std::nullopt;
  const std::span values(tensor.GetTensorData<float>(), count);
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
    return std::nullopt;
  return Matrix({values.begin(), values.end()}, columns);
}

NetworkOutputs run(const PretrainedNetwork& network, Matrix& windows) {
  const Manifest& manifest = network.manifest();
  Ort::Session& session = session_for(network);
  const std::size_t count = windows.rows() / manifest.mel.window_frames;
  const auto shape = std::to_array({count, manifest.mel.window_frames, manifest.mel.bands}) |
                     std::ranges::to<std::vector<std::int64_t>>();
  const Ort::Value input = Ort::Value::CreateTensor(
      Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault), windows.values().data(),
      windows.values().size(), shape.data(), shape.size());
  const char* input_name = manifest.input.c_str();
  const std::array output_names = {manifest.embedding_output.c_str(), manifest.tags_output.c_str()};
  const bool has_tags = !manifest.tags.empty();
  const std::vector<Ort::Value> outputs =
      session.Run(Ort::RunOptions(), &input_name, &input, 1, output_names.data(), has_tags ? 2 : 1);

  const std::optional<Matrix> embeddings = to_matrix(outputs[0], manifest.embedding_size);
  if (!embeddings || embeddings->rows() != count) {
    throw misfit(network, std::format("'{}' is not {} numbers for each window",
                                      manifest.embedding_output, manifest.embedding_size));
  }
  const std::optional<Matrix> tags =
      has_tags ? to_matrix(outputs[1], manifest.tags.size()) : Matrix();
  if (!tags || !std::ranges::all_of(tags->values(),
                                    [](float value) { return value > -1e-3F && value < 1.001F; })) {
    throw misfit(network, std::format("'{}' is not a probability for each of {} tags",
                                      manifest.tags_output, manifest.tags.size()));
  }
  return {*embeddings, *tags};
}

}  // namespace

NetworkOutputs run_network(const PretrainedNetwork& network, Matrix windows) {
  try {
    return run(network, windows);
  } catch (const Ort::Exception& error) {
    throw misfit(network, error.what());
  }
}

}  // namespace akin
#else
akin::NetworkOutputs akin::run_network(const PretrainedNetwork& /*network*/, Matrix /*windows*/) {
  throw Error(Error::Kind::conflict,
              "this akin was built without ONNX Runtime, so it cannot run a pretrained network: "
              "install micromamba, delete build/, and build it again");
}
#endif
