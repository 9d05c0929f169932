#include "indexer/close_listening.h"

#include "common/audio/clip.h"
#include "common/audio/stereo.h"

namespace akin {
namespace {

Bytes ask_for(Product product, WorkerPool& workers, Job job) {
  job.product = product;
  const Bytes answer = workers.ask(encode(job), job.on_progress);
  const BlockReader reader(answer);
  throw_if_error(reader);
  return reader.array<std::byte>("product");
}

Bytes make(Product product, const Input& input, const Excerpt& part) {
  if (product == Product::stereo) return decode_stereo(input, part);
  return product == Product::clip ? make_clip(input, part) : encode(find_detail(input, part));
}

}  // namespace

Detail ask_for_detail(WorkerPool& workers, Job job) {
  return decode_detail(ask_for(Product::detail, workers, std::move(job)));
}

Bytes ask_for_clip(WorkerPool& workers, Job job) {
  return ask_for(Product::clip, workers, std::move(job));
}

Bytes ask_for_stereo(WorkerPool& workers, Job job) {
  return ask_for(Product::stereo, workers, std::move(job));
}

Bytes listen_closely(const Input& input, const Job& job) {
  BlockWriter writer;
  writer.add("product", make(job.product, input, job.settings.excerpt.value()));
  return std::move(writer).finish();
}

}  // namespace akin
