// How the built programs are linked.

#include "tests/integration/collection.h"

namespace akin::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::Not;
using Program = Collection;

TEST_F(Program, LoadsNoLibraryFromTheCurrentFolder) {
  fs::create_directories(folder / "runtime");
  for (const char* name : {"libc.so.6", "libstdc++.so.6", "runtime/libstdc++.so.6"}) {
    write_file(folder / name, "not a library");
  }
  for (const char* name : {"akin", "akin-fetch", "akin-network", "akin-worker"}) {
    const Outcome loaded =
        run({"env", "-C", folder.path(), "-u", "LD_LIBRARY_PATH", "LD_TRACE_LOADED_OBJECTS=1",
             akin_program().replace_filename(name)});
    EXPECT_EQ(loaded.status, 0) << name << ": " << loaded.err;
    EXPECT_THAT(loaded.out, HasSubstr(akin_program().replace_filename("runtime/libstdc++.so.6")));
  }
}

TEST_F(Program, LoadsOnlyWhatItsJobNeeds) {
  const auto libraries_of = [](const char* name) {
    return output_of({"ldd", akin_program().replace_filename(name)});
  };
  EXPECT_THAT(libraries_of("akin-worker"), HasSubstr("libavcodec"));
  EXPECT_THAT(libraries_of("akin-network"), Not(HasSubstr("libavcodec")));
  for (const char* library : {"libavcodec", "libgrpc", "libcrypto", "libcurl", "libonnx"}) {
    EXPECT_THAT(libraries_of("akin"), Not(HasSubstr(library)));
  }
}

}  // namespace
}  // namespace akin::testing
