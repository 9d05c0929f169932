#include "common/catalog/overrides_limit.h"

#include <format>

namespace akin {

std::size_t size_in_bytes(const Tags& values) {
  std::size_t bytes = 0;
  for (const auto& [name, value] : values) bytes += name.size() + value.size();
  return bytes;
}

std::optional<std::string> find_excess(const std::string& id, const Tags& values) {
  if (id.size() > max_id_bytes) return std::format("the id is over {} bytes", max_id_bytes);
  if (size_in_bytes(values) > max_metadata_bytes)
    return std::format("the metadata is over {} MiB", max_metadata_bytes >> 20);
  return std::nullopt;
}

}  // namespace akin
