#include "common/snapshot/sketch_table.h"

#include <array>
#include <cstring>
#include <mutex>
#include <ranges>

#include "common/catalog/fingerprints.h"
#include "common/core/parallel.h"
#include "common/core/staged_file.h"
#include "common/match/beat_sketch.h"

namespace akin {
namespace {

constexpr std::size_t batch_tracks = 8192;
constexpr std::size_t tracks_per_task = 128;

std::vector<Bytes> sketch_rows(Catalog& catalog, std::span<const Row> rows,
                               const SketchTable* previous) {
  std::vector<Bytes> sketches(rows.size());
  std::mutex catalog_mutex;
  parallel_for((rows.size() + tracks_per_task - 1) / tracks_per_task, [&](std::size_t task) {
    BeatSketcher sketcher;
    for (std::size_t i = task * tracks_per_task;
         i < std::min(rows.size(), (task + 1) * tracks_per_task); ++i) {
      if (const std::optional<ByteView> known =
              previous != nullptr ? previous->find(rows[i]) : std::nullopt) {
        sketches[i].assign_range(*known);
        continue;
      }
      std::unique_lock lock(catalog_mutex);
      const std::optional<Harmony> harmony = read_harmony(catalog, rows[i]);
      lock.unlock();
      if (harmony) sketches[i] = sketcher.sketch(*harmony);
    }
  });
  return sketches;
}

}  // namespace

SketchTable::SketchTable(ByteView file, const VectorTable& vectors) : vectors_(&vectors) {
  const std::size_t bytes = (vectors.size() + 1) * sizeof(std::uint64_t);
  BlockReader::require(bytes <= file.size(), "beat sketches");
  sketches_ = file.first(file.size() - bytes);
  starts_ = file.last(bytes);
}

std::optional<ByteView> SketchTable::find(Row row) const {
  return vectors_->find(row).transform([&](std::size_t position) {
    std::array<std::uint64_t, 2> ends;
    std::memcpy(ends.data(), &starts_[position * sizeof(std::uint64_t)], sizeof ends);
    BlockReader::require(ends[0] <= ends[1] && ends[1] <= sketches_.size(), "beat sketches");
    return sketches_.subspan(ends[0], ends[1] - ends[0]);
  });
}

void write_sketches(std::ostream& file, Catalog& catalog, std::span<const Row> rows,
                    const SketchTable* previous) {
  std::vector<std::uint64_t> starts = {0};
  for (const std::span<const Row> batch : rows | std::views::chunk(batch_tracks)) {
    if (!file) return;
    for (const Bytes& sketch : sketch_rows(catalog, batch, previous)) {
      write_bytes(file, sketch);
      starts.push_back(starts.back() + sketch.size());
    }
  }
  write_bytes(file, std::as_bytes(std::span(starts)));
}

}  // namespace akin
