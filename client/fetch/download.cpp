#include "client/fetch/download.h"

#include <curl/curl.h>
#include <openssl/sha.h>
#include <zip.h>

#include <array>
#include <format>
#include <memory>

#include "client/output/progress_bar.h"
#include "common/core/error.h"
#include "common/core/joined.h"

namespace akin {
namespace {

/// A transfer that brings nothing for this long has failed.
constexpr long patience_seconds = 30;

struct Transfer {
  std::size_t expected_size;
  std::string bytes;
  ProgressBar bar{"kB"};
};

/// Ends the transfer if the file is longer than expected.
std::size_t take(char* data, std::size_t /*one*/, std::size_t size, Transfer* transfer) {
  transfer->bytes.append(data, size);
  transfer->bar.update(transfer->bytes.size() / 1000, transfer->expected_size / 1000);
  return transfer->bytes.size() <= transfer->expected_size ? size : 0;
}

std::string sha256_of(const std::string& bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return joined(digest, "", "{:02x}");
}

}  // namespace

std::string download(const Download& file) {
  Transfer transfer{file.size};
  std::array<char, CURL_ERROR_SIZE> reason{};
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  curl_easy_setopt(curl.get(), CURLOPT_URL, file.url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, patience_seconds);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_TIME, patience_seconds);
  curl_easy_setopt(curl.get(), CURLOPT_ERRORBUFFER, reason.data());
  curl_easy_setopt(curl.get(), CURLOPT_WRITEFUNCTION, take);
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, &transfer);
  if (const CURLcode code = curl_easy_perform(curl.get());
      code != CURLE_OK && code != CURLE_WRITE_ERROR) {
    throw Error(Error::Kind::unavailable,
                std::format("cannot download {}: {}", file.url, reason.data()));
  }
  if (sha256_of(transfer.bytes) != file.sha256) {
    throw Error(Error::Kind::corrupt, "what came from " + file.url + " has the wrong checksum");
  }
  return std::move(transfer.bytes);
}

std::string unzip(const std::string& archive, const std::string& name) {
  zip_source_t* source = zip_source_buffer_create(archive.data(), archive.size(), 0, nullptr);
  const std::unique_ptr<zip_t, void (*)(zip_t*)> zip(
      zip_open_from_source(source, ZIP_RDONLY, nullptr), zip_discard);
  if (!zip) zip_source_free(source);
  zip_stat_t entry;
  if (zip && zip_stat(zip.get(), name.c_str(), 0, &entry) == 0) {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(zip.get(), entry.index, 0), zip_fclose);
    std::string bytes(entry.size, 0);
    if (file && zip_fread(file.get(), bytes.data(), bytes.size()) == std::ssize(bytes))
      return bytes;
  }
  throw Error(Error::Kind::corrupt, "cannot read " + name + " from the download");
}

}  // namespace akin
