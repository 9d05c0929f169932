#include "client/fetch/onnx_text.h"

#include <onnx/defs/parser.h>

#include "common/core/error.h"

namespace akin {

std::string assemble_onnx(const std::string& graph, const Checkpoint& weights) {
  const std::string text = "<ir_version: 8, opset_import: [\"\" : 13]>\n" + graph;
  onnx::ModelProto model;
  if (const auto status = onnx::OnnxParser::Parse(model, text.c_str()); !status.IsOK()) {
    throw Error(Error::Kind::internal, status.ErrorMessage());
  }
  for (const auto& [name, tensor] : weights) {
    onnx::TensorProto& stored = *model.mutable_graph()->add_initializer();
    stored.set_name(name);
    stored.set_data_type(onnx::TensorProto::FLOAT);
    stored.mutable_dims()->Add(tensor.shape.begin(), tensor.shape.end());
    stored.set_raw_data(tensor.bytes);
  }
  return model.SerializeAsString();
}

}  // namespace akin
