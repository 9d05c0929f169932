
#include <cstdlib>
#include <filesystem>
#include <format>
#include <print>
#include <span>

#include "common/core/error.h"
#include "tests/fuzz/target.h"
#include "tests/support/folder.h"

namespace akin::fuzz {
namespace {

const std::vector<Target>& targets() {
  static const std::vector<Target> all = make_targets();
  return all;
}

void write_samples(const std::filesystem::path& corpus) {
  for (std::size_t target = 0; target < targets().size(); ++target) {
    int number = 0;
    for (const Bytes& sample : targets()[target].samples) {
      targets()[target].parse(sample);  // Throws if a sample has gone out of date.
      testing::write_file(corpus / std::format("sample-{}-{}", target, ++number),
                          static_cast<char>(target) + std::string(as_text(sample)));
    }
  }
}

}  // namespace

void expect(bool holds, const char* property) {
  if (holds) return;
  std::println(stderr, "expected that {}", property);
  std::abort();
}

Bytes bytes_of(std::string_view text) {
  const ByteView bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

}  // namespace akin::fuzz

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::filesystem::path last = (*arguments)[*count - 1];
  if (std::filesystem::is_directory(last)) akin::fuzz::write_samples(last);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::byte* data, std::size_t size) {
  const auto& targets = akin::fuzz::targets();
  if (size == 0) return 0;
  const akin::Bytes aligned(data + 1, data + size);
  try {
    targets[std::to_integer<std::size_t>(data[0]) % targets.size()].parse(aligned);
  } catch (const akin::Error&) {  // The right answer to bad input.
  }
  return 0;
}
