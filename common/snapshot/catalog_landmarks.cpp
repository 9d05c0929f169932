#include "common/snapshot/catalog_landmarks.h"

#include <mutex>
#include <sstream>

#include "common/catalog/fingerprints.h"

namespace akin {

void write_landmark_index(std::ostream& file, Catalog& catalog, std::span<const Row> rows,
                          const LandmarkIndex* previous) {
  std::mutex catalog_mutex;
  LandmarkIndex::write(
      file, rows,
      [&](Row row) {
        const std::scoped_lock lock(catalog_mutex);
        return read_constellation(catalog, row);
      },
      previous);
}

DeltaLandmarks::DeltaLandmarks(Catalog& catalog, std::span<const Row> rows) {
  std::ostringstream file;
  write_landmark_index(file, catalog, rows, nullptr);
  file_ = std::move(file).str();
}

}  // namespace akin
