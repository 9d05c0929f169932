#include "common/workers/job.h"

namespace akin {

Bytes encode(const Job& job) {
  BlockWriter writer;
  add_settings(writer, job.settings);
  if (job.settings.network)
    writer.add("weights_file", job.settings.network->weights_file().native());
  writer.add("starts_seconds", job.starts_seconds);
  writer.add_value("product", job.product);
  if (job.summary_only) writer.add_value("summary_only", *job.summary_only);
  if (const auto* path = std::get_if<std::filesystem::path>(&job.audio)) {
    writer.add("path", path->native());
  } else {
    writer.add("audio", std::get<ByteView>(job.audio));
  }
  return std::move(writer).finish();
}

Job decode_job(ByteView message) {
  const BlockReader reader(message);
  const std::string weights_file =
      reader.contains("weights_file") ? reader.text("weights_file") : "";
  Job job{.settings = read_settings(reader, weights_file),
          .starts_seconds = reader.array<double>("starts_seconds")};
  job.product = reader.enumerator("product", Product::clip);
  if (reader.contains("summary_only")) {
    job.summary_only = reader.enumerator("summary_only", Extent::whole);
  }
  if (reader.contains("path")) {
    job.audio = reader.text("path");
  } else {
    job.audio = reader.bytes("audio");
  }
  return job;
}

Bytes encode_answer(ByteView product) {
  BlockWriter writer;
  writer.add("product", product);
  return std::move(writer).finish();
}

Bytes encode_answer(const Error& error) {
  BlockWriter writer;
  writer.add_value("error_kind", error.kind());
  writer.add("error", std::string_view(error.what()));
  return std::move(writer).finish();
}

Bytes decode_answer(ByteView message) {
  const BlockReader answer(message);
  if (answer.contains("error")) {
    throw Error(answer.enumerator("error_kind", Error::Kind::internal), answer.text("error"));
  }
  return answer.array<std::byte>("product");
}

}  // namespace akin
