#include "tests/integration/untidy.h"

#include <unistd.h>

namespace akin::testing {
namespace {

Arguments joined(Arguments first, const Arguments& second) {
  first.append_range(second);
  return first;
}

}  // namespace

fs::path Untidy::add_song(unsigned number, const fs::path& name, const Arguments& options) const {
  if (name.extension() == ".wav" && options.empty()) return write_wav(music / name, {song(number)});
  return convert(write_wav(folder / "source.wav", {song(number)}), music / name, options);
}

Arguments Untidy::faulty(const std::string& fault, const std::string& at,
                         const Arguments& arguments) const {
  return joined({"env", std::string("LD_PRELOAD=") + AKIN_INJECTOR,
                 "ASAN_OPTIONS=verify_asan_link_order=0", "FAULT=" + fault, "FAULT_AT=" + at},
                command(arguments));
}

Arguments Untidy::without_privileges() {
  return ::geteuid() == 0 ? Arguments{"setpriv", "--bounding-set=-all", "--inh-caps=-all"}
                          : Arguments{};
}

Outcome Untidy::unprivileged(const Arguments& arguments) const {
  return run(joined(without_privileges(), command(arguments)));
}

void Untidy::set_writable(bool writable) const {
  const auto change = writable ? fs::perm_options::add : fs::perm_options::remove;
  for (const fs::path& file : fs::directory_iterator(db)) {
    fs::permissions(file, fs::perms::owner_write, change);
  }
  fs::permissions(db, fs::perms::owner_write, change);
}

std::string Untidy::index_without_decoding(const Arguments& options) const {
  const Outcome outcome = run(faulty("decoding", "", joined({"index", music}, options)));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, Not(HasSubstr("crashed")));
  return outcome.err;
}

std::map<std::string, v1::Track> Untidy::tracks() const {
  std::map<std::string, v1::Track> by_path;
  for (const v1::Track& track : ask_all<v1::Track>({"tracks"})) {
    by_path[fs::path(track.path()).lexically_relative(music)] = track;
  }
  return by_path;
}

std::map<std::string, std::string> Untidy::skip_reasons() const {
  std::map<std::string, std::string> by_path;
  for (const v1::SkippedFile& file : ask_all<v1::SkippedFile>({"tracks", "--skipped"})) {
    by_path[fs::path(file.path()).lexically_relative(music)] = file.reason();
  }
  return by_path;
}

v1::FindSimilarResponse Untidy::similar(const std::string& seed) const {
  return ask<v1::FindSimilarResponse>({"similar", seed, "--keep-duplicates"});
}

}  // namespace akin::testing
