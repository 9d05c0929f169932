// The index files and their seals.

#include <format>

#include "common/catalog/track_writes.h"
#include "common/snapshot/base.h"
#include "common/snapshot/named_model.h"
#include "common/snapshot/sound_index.h"
#include "indexer/upkeep/upkeep.h"
#include "tests/fuzz/target.h"
#include "tests/support/folder.h"
#include "tests/support/songs.h"

namespace akin::fuzz {
namespace {

using testing::read_file;
using testing::write_file;

constexpr unsigned track_count = 3;

/// The end of the sound index: a code and an id for each track.
constexpr std::size_t list_bytes = track_count * (64 + 8);

/// A small catalogue, whose files are damaged and then put back.
class Specimen {
 public:
  Specimen() {
    Catalog catalog = Catalog::open_or_create(folder_.path(), {});
    for (unsigned n = 1; n <= track_count; ++n) {
      const Analysis analysis = testing::analysis_of(testing::song(n));
      WriteTransaction transaction(catalog);
      add_track(catalog, to_track(analysis), analysis.fingerprint);
      transaction.commit();
    }
    do_upkeep(catalog);
    record = read_base_record(catalog).value();
    dimensions_ = read_model(catalog)->model.dimensions();
  }

  std::filesystem::path file(std::string_view part) const {
    return folder_ / std::format("base-{}.{}", record.generation, part);
  }

  void open_with_seals(ByteView seals) const {
    const Base base(folder_.path(),
                    {record.generation, record.last_row, {seals.begin(), seals.end()}},
                    dimensions_);
    search(base.sound_index(), base.vectors());
    base.verify();
  }

  /// A header that has changed never gets past its seal to FAISS.
  void open_with_file(std::string_view part, ByteView bytes) const {
    const std::string original = read_file(file(part));
    write_file(file(part), as_text(bytes));
    bool opened = true;
    try {
      const Base base(folder_.path(), record, dimensions_);
      search(base.sound_index(), base.vectors());
    } catch (const std::runtime_error&) {
      opened = false;
    }
    write_file(file(part), original);
    expect(opened == (as_text(bytes) == original), "only the sealed file opens");
  }

  // First use checks only the start of a large file, so the rest may hold anything.

  void search_with_vectors(ByteView bytes) const {
    const VectorTable table(bytes, dimensions_);
    for (Row row = 0; row <= track_count; ++row) {
      if (const auto position = table.find(row)) table.point(*position);
    }
    search(VectorIndex(MappedFile(file("sound.faiss"))), table);
  }

  void search_with_codes(ByteView bytes) const {
    std::string index = read_file(file("sound.faiss"));
    const std::string_view tail = as_text(bytes).substr(0, list_bytes);
    index.replace(index.size() - tail.size(), tail.size(), tail);
    const MappedFile damaged(write_file(folder_ / "damaged", index));
    search(VectorIndex(damaged), VectorTable(MappedFile(file("vectors")).bytes(), dimensions_));
  }

  BaseRecord record;

 private:
  void search(const VectorIndex& index, const VectorTable& table) const {
    const Point query{std::vector<float>(dimensions_, 0.1F)};
    search_sound_index(index, table, query, 2, {});
  }

  testing::TemporaryFolder folder_;
  std::size_t dimensions_ = 0;
};

}  // namespace

std::vector<Target> make_targets() {
  static const Specimen specimen;
  const Bytes vectors = bytes_of(read_file(specimen.file("vectors")));
  const Bytes index = bytes_of(read_file(specimen.file("sound.faiss")));
  return {
      {[](ByteView bytes) { specimen.open_with_seals(bytes); }, {specimen.record.seals}},
      {[](ByteView bytes) { specimen.open_with_file("vectors", bytes); }, {vectors}},
      {[](ByteView bytes) { specimen.open_with_file("sound.faiss", bytes); }, {index}},
      {[](ByteView bytes) { specimen.search_with_vectors(bytes); }, {vectors}},
      {[](ByteView bytes) { specimen.search_with_codes(bytes); },
       {Bytes(index.end() - list_bytes, index.end())}},
  };
}

}  // namespace akin::fuzz
