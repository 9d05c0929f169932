#include <format>

#include "akin/v1/reports.pb.h"
#include "client/commands/commands.h"
#include "common/catalog/fingerprints.h"
#include "common/catalog/tracks.h"
#include "common/core/descriptor.h"
#include "common/core/joined.h"
#include "common/core/log.h"
#include "common/core/staged_file.h"
#include "common/core/text.h"
#include "common/snapshot/searcher.h"
#include "common/snapshot/snapshot.h"
#include "server/api/json.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

/// A track's vector, with its offset after it.
std::vector<float> exported_vector(const Snapshot& snapshot, Row row) {
  Point point = snapshot.point_of(row);
  point.vector.push_back(point.offset);
  return std::move(point.vector);
}

/// NumPy's format 1.0: a signature, the length of a header, and the header, padded to 128 bytes.
void write_npy(std::ostream& file, const Snapshot& snapshot, std::span<const Row> rows) {
  const std::string header =
      std::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {})}}", rows.size(),
                  snapshot.model().dimensions() + 1);
  constexpr char header_bytes = 118;
  file << "\x93NUMPY\x01" << '\0' << header_bytes << '\0'
       << std::format("{:{}}\n", header, header_bytes - 1);
  for (const Row row : rows) {
    const std::vector<float> vector = exported_vector(snapshot, row);
    write_bytes(file, std::as_bytes(std::span(vector)));
  }
}

/// As a value in the text format of PostgreSQL's COPY.
std::string copy_escaped(std::string_view text) {
  std::string escaped;
  for (const unsigned char c : text) {
    escaped += c == '\\' || c < ' ' ? std::format("\\{:03o}", c) : std::string(1, c);
  }
  return escaped;
}

void write_sql(std::ostream& file, const Snapshot& snapshot, std::span<const Row> rows,
               const v1::Export& manifest) {
  // The table is emptied and not dropped, so that its indexes and grants stay.
  file << std::format(R"(-- model_id {0}
\set ON_ERROR_STOP on
SET client_encoding = 'UTF8';
BEGIN;
CREATE EXTENSION IF NOT EXISTS vector;
CREATE TABLE IF NOT EXISTS akin_tracks (id text PRIMARY KEY, embedding vector({1}) NOT NULL);
TRUNCATE akin_tracks;
ALTER TABLE akin_tracks ALTER embedding TYPE vector({1});
COPY akin_tracks FROM stdin;
)",
                      manifest.model_id(), snapshot.model().dimensions() + 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    file << std::format("{}\t[{}]\n", copy_escaped(manifest.ids(i)),
                        joined(exported_vector(snapshot, rows[i]), ","));
  }
  file << "\\.\nCOMMIT;\n";
}

struct Export {
  std::string folder = "akin-export";
  bool sql = false;

  static CommandInfo info() {
    return {"export", "Write ids and vectors for NumPy or pgvector", "akin export vectors --sql",
            CommandInfo::Reach::local};
  }

  void declare(Command& command) {
    command.option("DIR", "", folder, "Where to write ids.json and vectors.npy");
    command.flag("--sql", sql, "Also write pgvector.sql, for psql");
  }

  void run(const Context& context) const {
    Searcher searcher(context.catalog_folder());
    const fs::path into = folder;
    fs::create_directories(into);
    const std::size_t count = searcher.read([&](View& view) {
      const std::vector<Row> rows =
          rows_having(view.catalog, pooled_output, list_rows(view.catalog));
      v1::Export manifest;
      manifest.set_model_id(view.snapshot.model_id());
      for (const Row row : rows) manifest.add_ids(read_track(view.catalog, row).id);

      // The files belong together, so none takes an earlier one's place until all are written.
      std::vector<StagedFile> files;
      files.emplace_back(into / "ids.json").write([&](std::ostream& file) {
        file << to_json(manifest) << '\n';
      });
      files.emplace_back(into / "vectors.npy").write([&](std::ostream& file) {
        write_npy(file, view.snapshot, rows);
      });
      if (sql) {
        files.emplace_back(into / "pgvector.sql").write([&](std::ostream& file) {
          write_sql(file, view.snapshot, rows, manifest);
        });
      }
      for (const StagedFile& file : files) sync_to_disk(file.unfinished_path());
      for (StagedFile& file : files) file.publish();
      return rows.size();
    });
    log_info("wrote " + counted(count, "track") + " to " + folder);
  }
};

}  // namespace

void add_export(CommandLine& commands) { commands.add<Export>(); }

}  // namespace akin
