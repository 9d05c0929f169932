#include "tests/support/audio_files.h"

#include <cstdint>

namespace akin::testing {
namespace {

template <typename... Values>
void append(std::string& bytes, Values... values) {
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

}  // namespace

std::filesystem::path write_wav(const std::filesystem::path& path,
                                const std::vector<Signal>& channels, int rate_hz) {
  using std::uint16_t;
  using std::uint32_t;
  constexpr uint16_t float_format = 3;
  const uint16_t frame_bytes = channels.size() * sizeof(float);
  const uint32_t data_bytes = channels[0].size() * frame_bytes;

  std::string bytes = "RIFF";
  append(bytes, uint32_t(36 + data_bytes));
  bytes += "WAVEfmt ";
  append(bytes, uint32_t(16), float_format, uint16_t(channels.size()), uint32_t(rate_hz),
         uint32_t(rate_hz * frame_bytes), frame_bytes, uint16_t(32));
  bytes += "data";
  append(bytes, data_bytes);
  for (std::size_t i = 0; i < channels[0].size(); ++i) {
    for (const Signal& channel : channels) append(bytes, channel[i]);
  }
  return write_file(path, bytes);
}

std::filesystem::path convert(const std::filesystem::path& from, const std::filesystem::path& to,
                              const Arguments& options) {
  std::filesystem::create_directories(to.parent_path());
  Arguments command = {"ffmpeg", "-v", "error", "-y", "-i", from};
  command.append_range(options);
  command.push_back(to);
  output_of(command);
  return to;
}

}  // namespace akin::testing
