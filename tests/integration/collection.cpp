#include "tests/integration/collection.h"

#include <format>

namespace akin::testing {

Arguments Collection::command(const Arguments& arguments) const {
  Arguments words = {akin_program(), "--db", db};
  words.append_range(arguments);
  return words;
}

void Collection::index_songs(unsigned count, const Arguments& options) const {
  std::string table = "path,id,title,artist,genre,mood\n";
  for (unsigned n = 1; n <= count; ++n) {
    write_wav(music / std::format("{}.wav", n), {song(n)});
    table += std::format("{0}.wav,{0},Song {0},Band {1},Style {1},calm\n", n, char('A' + n % 4));
  }
  Arguments with_table = {"--metadata", write_file(music / "songs.csv", table)};
  with_table.append_range(options);
  index(with_table);
}

std::string Collection::index(const Arguments& options) const {
  Arguments arguments = {"index", music};
  arguments.append_range(options);
  const Outcome outcome = akin(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.err;
}

}  // namespace akin::testing
