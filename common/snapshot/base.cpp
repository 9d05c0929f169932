#include "common/snapshot/base.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "common/catalog/fingerprints.h"
#include "common/catalog/tracks.h"
#include "common/core/error.h"
#include "common/core/hash.h"
#include "common/core/staged_file.h"
#include "common/snapshot/catalog_landmarks.h"
#include "common/snapshot/named_model.h"
#include "common/snapshot/passage_index.h"
#include "common/snapshot/sound_index.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view file_prefix = "base-";
constexpr std::string_view vectors_suffix = "vectors";
constexpr std::string_view sound_suffix = "sound.faiss";
constexpr std::string_view passage_suffix = "passages.faiss";
constexpr std::string_view landmark_suffix = "landmarks";
constexpr std::string_view facet_model_suffix = "facets.model";
constexpr std::string_view facets_suffix = "facets.vectors";
constexpr std::string_view sketch_suffix = "beats";
constexpr std::string_view suffixes[] = {sketch_suffix,  vectors_suffix,  sound_suffix,
                                         passage_suffix, landmark_suffix, facet_model_suffix,
                                         facets_suffix};

/// Opening hashes this much of a file, in about 3 ms: every header, and all of a small catalogue.
constexpr std::size_t head_bytes = 16 << 20;

constexpr std::size_t batch_tracks = 16'384;

struct Seal {
  std::uint64_t size;
  std::uint64_t head_hash;
  std::uint64_t whole_hash;
};

std::uint64_t hash_head(ByteView bytes) {
  return hash_bytes(bytes.first(std::min(bytes.size(), head_bytes)));
}

std::string name_of(std::int64_t generation, std::string_view suffix) {
  return std::format("{}{}.{}", file_prefix, generation, suffix);
}

Error damaged(const BaseRecord& record, std::string_view suffix) {
  return {Error::Kind::corrupt,
          "the index file " + name_of(record.generation, suffix) + " is missing or damaged"};
}

void write_vectors(std::ostream& file, Catalog& catalog, const Model& model,
                   std::span<const Row> rows, const Base* previous) {
  for (std::span<const Row> batch : rows | std::views::chunk(batch_tracks)) {
    if (previous != nullptr) write_bytes(file, previous->vectors().take_known(batch));
    if (file) write_bytes(file, embed_rows(catalog, model, batch));
  }
}

}  // namespace

BaseRecord Base::write(Catalog& catalog, const Model& model, std::int64_t generation,
                       const Base* previous, bool previous_has_model) {
  BlockWriter seals;
  const auto path_of = [&](std::string_view suffix) {
    return catalog.folder() / name_of(generation, suffix);
  };
  const auto make = [&](std::string_view suffix, const std::function<void(StagedFile&)>& fill) {
    StagedFile staged(path_of(suffix));
    fill(staged);
    give_to_folder_owner(staged.unfinished_path());
    staged.publish();
    const MappedFile file(path_of(suffix));
    const ByteView bytes = file.bytes();
    seals.add_value(suffix, Seal{bytes.size(), hash_head(bytes), hash_bytes(bytes)});
  };

  const std::vector<Row> rows = list_rows(catalog);
  const std::vector<Row> embeddable = rows_having(catalog, pooled_output, rows);
  const Base* embedded = previous_has_model ? previous : nullptr;
  make(vectors_suffix, [&](StagedFile& staged) {
    staged.write(
        [&](std::ostream& file) { write_vectors(file, catalog, model, embeddable, embedded); });
  });
  make(sound_suffix, [&](const StagedFile& staged) {
    const MappedFile vectors(path_of(vectors_suffix));
    build_sound_index(VectorTable(vectors.bytes(), model.dimensions()),
                      embedded != nullptr ? &embedded->sound_index() : nullptr)
        .save(staged.unfinished_path());
  });
  make(sketch_suffix, [&](StagedFile& staged) {
    staged.write([&](std::ostream& file) {
      write_sketches(file, catalog, embeddable,
                     previous != nullptr ? previous->beat_sketches() : nullptr);
    });
  });
  if (catalog.settings().kind == FingerprintKind::standard) {
    const FacetTables* earlier = embedded != nullptr ? embedded->facets() : nullptr;
    const FacetTables known = earlier != nullptr ? *earlier : FacetTables{fit_facet_model(catalog)};
    make(facet_model_suffix, [&](StagedFile& staged) {
      staged.write([&](std::ostream& file) { write_bytes(file, known.model.encode()); });
    });
    make(facets_suffix, [&](StagedFile& staged) {
      staged.write(
          [&](std::ostream& file) { write_bytes(file, embed_facets(catalog, embeddable, known)); });
    });
  }
  if (catalog.index_passages()) {
    make(passage_suffix, [&](const StagedFile& staged) {
      build_passage_index(catalog, rows, previous != nullptr ? previous->passage_index() : nullptr)
          .save(staged.unfinished_path());
    });
  }
  if (catalog.index_landmarks()) {
    make(landmark_suffix, [&](StagedFile& staged) {
      staged.write([&](std::ostream& file) {
        write_landmark_index(file, catalog, rows,
                             previous != nullptr ? previous->landmark_index() : nullptr);
      });
    });
  }

  return {generation, rows.empty() ? 0 : rows.back(), std::move(seals).finish()};
}

void Base::keep_only(const fs::path& folder, std::int64_t generation) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    const bool is_ours = name.starts_with(file_prefix) &&
                         (name.ends_with(".unfinished") ||
                          std::ranges::any_of(suffixes, [&](std::string_view suffix) {
                            return name.ends_with(suffix);
                          }));
    if (is_ours && !name.starts_with(name_of(generation, ""))) fs::remove(entry);
  }
}

Base::Base(const fs::path& folder, BaseRecord record, std::size_t dimensions)
    : record_(std::move(record)), dimensions_(dimensions) {
  const BlockReader seals(record_.seals);
  BlockReader::require(seals.contains(vectors_suffix) && seals.contains(sound_suffix), "seals");
  for (const std::string_view suffix : suffixes) {
    try {
      if (seals.contains(suffix))
        files_.try_emplace(std::string(suffix), folder / name_of(record_.generation, suffix));
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::not_found) throw damaged(record_, suffix);
      throw;
    }
  }
}

const VectorTable& Base::vectors() const {
  return vectors_.get([&] { return VectorTable(checked(vectors_suffix).bytes(), dimensions_); });
}

const VectorIndex& Base::sound_index() const {
  return sound_index_.get([&] { return VectorIndex(checked(sound_suffix)); });
}

const VectorIndex* Base::passage_index() const {
  if (!files_.contains(passage_suffix)) return nullptr;
  return &passage_index_.get([&] { return VectorIndex(checked(passage_suffix)); });
}

const LandmarkIndex* Base::landmark_index() const {
  if (!files_.contains(landmark_suffix)) return nullptr;
  return &landmark_index_.get([&] { return LandmarkIndex(checked(landmark_suffix).bytes()); });
}

const FacetTables* Base::facets() const {
  if (!files_.contains(facets_suffix)) return nullptr;
  return &facets_.get([&] {
    return FacetTables{FacetModel::decode(checked(facet_model_suffix).bytes()),
                       checked(facets_suffix).bytes()};
  });
}

const SketchTable* Base::beat_sketches() const {
  if (!files_.contains(sketch_suffix)) return nullptr;
  return &beat_sketches_.get(
      [&] { return SketchTable(checked(sketch_suffix).bytes(), vectors()); });
}

void Base::verify() const {
  for (const auto& [suffix, file] : files_) {
    if (hash_bytes(file.bytes()) != BlockReader(record_.seals).value<Seal>(suffix).whole_hash)
      throw damaged(record_, suffix);
  }
}

std::vector<StagedFile> Base::copy_to(const fs::path& folder) const {
  std::vector<StagedFile> copies;
  for (const auto& [suffix, file] : files_) {
    copies.emplace_back(folder / name_of(record_.generation, suffix))
        .write([&](std::ostream& copy) { write_bytes(copy, file.bytes()); });
  }
  return copies;
}

const MappedFile& Base::checked(std::string_view suffix) const {
  const auto seal = BlockReader(record_.seals).value<Seal>(suffix);
  const MappedFile& file = files_.find(suffix)->second;
  if (file.bytes().size() != seal.size || hash_head(file.bytes()) != seal.head_hash)
    throw damaged(record_, suffix);
  return file;
}

bool has_passage_index(const BaseRecord& record) {
  return BlockReader(record.seals).contains(passage_suffix);
}

bool has_wanted_files(const BaseRecord& record, Catalog& catalog) {
  const BlockReader seals(record.seals);
  return seals.contains(sketch_suffix) &&
         seals.contains(passage_suffix) == catalog.index_passages() &&
         seals.contains(landmark_suffix) == catalog.index_landmarks() &&
         seals.contains(facets_suffix) == (catalog.settings().kind == FingerprintKind::standard);
}

std::unique_ptr<Base> open_intact_base(Catalog& catalog) {
  std::optional<BaseRecord> record = read_base_record(catalog);
  if (!record || !is_base_record_intact(catalog)) return nullptr;
  std::unique_ptr<Base> base;
  const auto open = [&] {
    const std::optional<NamedModel> model = read_model(catalog);
    BlockReader::require(model.has_value(), "model");
    base = std::make_unique<Base>(catalog.folder(), std::move(*record), model->model.dimensions());
    base->verify();
  };
  return is_damaged(open) ? nullptr : std::move(base);
}

void with_base(Catalog& catalog, const std::function<void(const Base*)>& read) {
  // Upkeep may delete a base's files just before they are opened. A later revision then has others.
  for (std::optional<std::int64_t> tried;;) {
    const ReadTransaction transaction(catalog);
    const std::unique_ptr<Base> base = open_intact_base(catalog);
    const std::int64_t generation = read_base_record(catalog).value_or(BaseRecord{}).generation;
    if (base || std::exchange(tried, generation) == generation) return read(base.get());
  }
}

}  // namespace akin
