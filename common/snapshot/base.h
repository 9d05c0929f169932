#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string_view>

#include "common/catalog/derived.h"
#include "common/core/lazy.h"
#include "common/core/mapped_file.h"
#include "common/core/staged_file.h"
#include "common/index/landmark_index.h"
#include "common/index/vector_index.h"
#include "common/snapshot/facet_space.h"
#include "common/snapshot/sketch_table.h"
#include "common/snapshot/vector_table.h"

namespace akin {

/// The index files of one generation, mapped. It is immutable and thread-safe, and keeps working
/// after a newer base has replaced its files. Each file is checked against its seal on first use:
/// every call throws `corrupt` if a file that it needs is missing or has changed.
class Base {
 public:
  /// Writes and syncs the files for the tracks now in the catalogue, and returns the record that
  /// will publish them. What it can is copied from `previous`, which is null or an intact base.
  /// Needs the upkeep lock and a `ReadTransaction`.
  static BaseRecord write(Catalog& catalog, const Model& model, std::int64_t generation,
                          const Base* previous, bool previous_has_model);

  /// Deletes the files of every other generation. Needs the upkeep lock.
  static void keep_only(const std::filesystem::path& folder, std::int64_t generation);

  Base(const std::filesystem::path& folder, BaseRecord record, std::size_t dimensions);

  const BaseRecord& record() const { return record_; }

  const VectorTable& vectors() const;
  const VectorIndex& sound_index() const;

  // Each is null if the base was written without it.
  const VectorIndex* passage_index() const;
  const LandmarkIndex* landmark_index() const;
  const FacetTables* facets() const;
  const SketchTable* beat_sketches() const;

  /// Checks every byte of every file, where first use checks only the size and the start.
  void verify() const;

  /// Writes its files into another folder, for the caller to publish.
  std::vector<StagedFile> copy_to(const std::filesystem::path& folder) const;

 private:
  /// Throws `corrupt` unless the file, which the base has, has the size and the start that it was
  /// given.
  const MappedFile& checked(std::string_view suffix) const;

  BaseRecord record_;
  std::size_t dimensions_;
  std::map<std::string, MappedFile, std::less<>> files_;  // By suffix.
  Lazy<VectorTable> vectors_;
  Lazy<VectorIndex> sound_index_;
  Lazy<VectorIndex> passage_index_;
  Lazy<LandmarkIndex> landmark_index_;
  Lazy<FacetTables> facets_;
  Lazy<SketchTable> beat_sketches_;
};

bool has_passage_index(const BaseRecord& record);

/// Whether the base has just the files that would be written for the catalogue now.
bool has_wanted_files(const BaseRecord& record, Catalog& catalog);

/// The catalogue's base, if it has one, and every byte of it and of its model is as it was written.
/// Otherwise null.
std::unique_ptr<Base> open_intact_base(Catalog& catalog);

/// Calls `read` inside a `ReadTransaction`, with that revision's base, or null if it has none that
/// is intact. It takes no lock.
void with_base(Catalog& catalog, const std::function<void(const Base*)>& read);

}  // namespace akin
