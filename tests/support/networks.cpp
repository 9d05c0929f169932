#include "tests/support/networks.h"

#include "client/fetch/onnx_text.h"
#include "common/pretrained/pretrained_network.h"
#include "tests/support/process.h"

namespace akin::testing {

std::filesystem::path write_network(const std::filesystem::path& folder, const std::string& name) {
  write_file(folder / weights_name, assemble_onnx(R"(
    tiny (float[windows, 30, 8] mel) => (float[windows, 8] embedding, float[windows, 2] tags) {
      embedding = ReduceMean<axes = [1], keepdims = 0>(mel)
      sides = Constant<value = float[8, 2] {0.3, 0.0, 0.3, 0.0, 0.0, 0.0, 0.0, 0.0,
                                            0.0, 0.3, 0.0, 0.3, 0.0, 0.3, 0.0, 0.3}>()
      levels = MatMul(embedding, sides)
      tags = Softmax(levels)
    })",
                                                  {}));
  write_file(folder / manifest_name, R"({
    "name": ")" + name + R"(", "licence": "CC0-1.0",
    "mel": {"sample_rate_hz": 16000, "fft_size": 512, "hop": 512, "bands": 8, "gain": 10000,
            "window_frames": 30},
    "windows": 5, "batch": 2, "input": "mel",
    "embedding": {"output": "embedding", "size": 8},
    "tags": {"output": "tags", "names": ["low", "high"]},
    "words": {"very bright": {"high": 1, "low": -1}, "music": {}},
    "descriptors": {"pitch": {"low": {"low": 1}, "high": {"high": 1}}}})");
  return folder;
}

bool can_run_networks() {
  return std::filesystem::exists(akin_program().replace_filename("runtime/libonnxruntime.so.1"));
}

}  // namespace akin::testing
