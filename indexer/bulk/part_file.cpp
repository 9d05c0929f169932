#include "indexer/bulk/part_file.h"

#include <array>
#include <format>
#include <ranges>

#include "common/core/hash.h"
#include "indexer/bulk/part_record.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t part_format_version = 1;

/// Several times the record of the longest allowed file. It bounds what a damaged length can ask.
constexpr std::uint32_t max_frame_bytes = 1 << 28;

using Mark = std::array<char, 8>;
constexpr Mark start_mark = {'a', 'k', 'i', 'n', 'p', 'a', 'r', 't'};
constexpr Mark end_mark = {'a', 'k', 'i', 'n', 'd', 'o', 'n', 'e'};

struct Trailer {
  std::uint64_t records;
  std::uint64_t hash;
  Mark mark;
};

template <Plain T>
std::span<std::byte> bytes_of(T& value) {
  return std::as_writable_bytes(std::span(&value, 1));
}

OpenFile open_file(const fs::path& path, const char* mode, const std::string& action) {
  OpenFile file(std::fopen(path.c_str(), mode), std::fclose);
  if (!file) throw_errno(action);
  return file;
}

}  // namespace

PartWriter::PartWriter(fs::path path, const AnalysisSettings& settings, std::uint64_t inputs_hash)
    : path_(std::move(path)),
      staged_(path_, StagedFile::Writers::several),
      file_(open_file(staged_.unfinished_path(), "wxe", "cannot write " + path_.string())) {
  BlockWriter header;
  header.add_value("format_version", part_format_version);
  header.add_value("analysis_version", analysis_version);
  header.add_value("inputs_hash", inputs_hash);
  add_settings(header, settings);
  if (settings.network) header.add("weights", settings.network->read_weights());
  write(std::as_bytes(std::span(start_mark)));
  write_frame(std::move(header).finish());
}

void PartWriter::add(const PartRecord& record) {
  write_frame(encode(record));
  ++records_;
}

void PartWriter::finish() {
  Trailer trailer{records_, hash_, end_mark};
  write(bytes_of(trailer));
  if (std::fclose(file_.release()) != 0) throw_errno("cannot write " + path_.string());
  staged_.publish();
}

void PartWriter::write(ByteView bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    throw_errno("cannot write " + path_.string());
  }
}

void PartWriter::write_frame(ByteView frame) {
  if (frame.size() > max_frame_bytes) {
    throw Error(Error::Kind::too_large, "a record of " + path_.string() + " is over 256 MiB");
  }
  auto size = static_cast<std::uint32_t>(frame.size());
  write(bytes_of(size));
  write(frame);
  hash_ = hash_bytes(frame, hash_);
}

PartReader::PartReader(fs::path path) : path_(std::move(path)), file_(nullptr, std::fclose) {
  const auto not_a_part = [&] {
    return Error(Error::Kind::corrupt, path_.string() + " is not a part from `akin extract`");
  };
  // Opening a named pipe would wait for a writer.
  if (fs::exists(path_) && !fs::is_regular_file(path_)) throw not_a_part();
  file_ = open_file(path_, "re", "cannot read " + path_.string());
  Mark mark{};
  read(bytes_of(mark));
  if (mark != start_mark) throw not_a_part();

  Trailer trailer{};
  if (std::fseek(file_.get(), -long{sizeof trailer}, SEEK_END) == 0) read(bytes_of(trailer));
  if (trailer.mark != end_mark) throw damage("is cut short");
  size_ = trailer.records;
  expected_hash_ = trailer.hash;

  start();
  try {
    const BlockReader header(frame_);
    if (header.value<std::uint32_t>("format_version") != part_format_version ||
        header.value<int>("analysis_version") != analysis_version) {
      throw Error(Error::Kind::conflict,
                  path_.string() + " was made by another version of akin: extract it again");
    }
    settings_ = read_settings(header);
    if (header.contains("inputs_hash")) inputs_hash_ = header.value<std::uint64_t>("inputs_hash");
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::corrupt) throw;
    throw damage("is damaged");
  }
}

Bytes PartReader::read_weights() {
  verify();
  start();
  return BlockReader(frame_).array<std::byte>("weights");
}

void PartReader::verify() {
  for ([[maybe_unused]] const ByteView frame : frames()) continue;
}

std::generator<PartRecord> PartReader::records() {
  for (const auto [index, frame] : std::views::enumerate(frames())) {
    PartRecord record;
    try {
      record = decode_part_record(frame, settings_);
    } catch (const Error&) {
      throw damage(std::format("has a malformed record, number {}", index + 1));
    }
    co_yield std::move(record);
  }
}

/// Leaves the header in `frame_`.
void PartReader::start() {
  if (std::fseek(file_.get(), sizeof start_mark, SEEK_SET) != 0) {
    throw_errno("cannot read " + path_.string());
  }

  hash_ = 0;
  read_frame();
}

std::generator<ByteView> PartReader::frames() {
  start();
  for (std::size_t done = 0; done < size_; ++done) {
    read_frame();
    co_yield frame_;
  }
  // Two parts joined end to end would otherwise pass for one.
  const bool at_trailer = std::ftell(file_.get()) + sizeof(Trailer) == fs::file_size(path_);
  if (hash_ != expected_hash_ || !at_trailer) throw damage("is damaged");
}

void PartReader::read_frame() {
  std::uint32_t size = 0;
  read(bytes_of(size));
  if (size == 0 || size > max_frame_bytes) throw damage("is damaged");
  frame_.resize(size);
  read(frame_);
  hash_ = hash_bytes(frame_, hash_);
}

void PartReader::read(std::span<std::byte> out) {
  if (std::fread(out.data(), 1, out.size(), file_.get()) == out.size()) return;
  if (std::ferror(file_.get()) != 0) throw_errno("cannot read " + path_.string());
  throw damage("is cut short or damaged");
}

Error PartReader::damage(std::string_view problem) const {
  return {Error::Kind::corrupt,
          std::format("{} {}: copy it or extract it again", path_.string(), problem)};
}

}  // namespace akin
