#include "tests/integration/served.h"

namespace akin::testing {
namespace {

using Python = Served;

constexpr const char* python = AKIN_PYTHON;

const std::filesystem::path source = source_folder();

TEST_F(Python, TheExampleStreamsATrackAndAsksAboutIt) {
  index_songs(4);
  serve({}, {"AKIN_TOKEN=secret"});
  Arguments generate = {python,
                        "-m",
                        "grpc_tools.protoc",
                        "-I" + (source / "proto").string(),
                        "--python_out=" + folder.path().string(),
                        "--grpc_python_out=" + folder.path().string()};
  for (const auto& file : std::filesystem::directory_iterator(source / "proto/akin/v1"))
    generate.push_back(file.path());
  output_of(generate);

  const std::string out =
      output_of({"env", "AKIN_TOKEN=secret", "PYTHONPATH=" + folder.path().string(), python,
                 source / "client/python/example.py", address, "new",
                 write_wav(folder / "new.wav", {song(6, 16)})});
  EXPECT_THAT(lines_of(out).at(0), ::testing::EndsWith("Band C - Song 2"));
}

TEST_F(Python, ReflectionListsBothServices) {
  serve();
  // The request's one field, number 7, is `list_services`.
  const std::string script = R"(
import grpc, sys
channel = grpc.insecure_channel(sys.argv[1])
ask = channel.stream_stream("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
print(next(ask(iter([b"\x3a\x00"]))))
)";
  EXPECT_THAT(output_of({python, "-c", script, address}),
              ::testing::AllOf(HasSubstr("akin.v1.Search"), HasSubstr("akin.v1.Catalog")));
}

TEST_F(Python, AnExportReproducesUnrefinedAnswers) {
  index_songs(9);
  output_of(command({"export", folder / "out"}));
  const std::vector<std::string> lines =
      lines_of(output_of({python, source / "client/python/search_export.py", folder / "out", "3"}));
  const auto answer = ask<v1::FindSimilarResponse>({"similar", "3", "--no-refine"});
  ASSERT_EQ(lines.size(), answer.matches_size());
  for (int i = 0; i < answer.matches_size(); ++i) {
    EXPECT_THAT(lines[i], ::testing::EndsWith(' ' + answer.matches(i).track().id()));
    EXPECT_NEAR(std::stod(lines[i]), answer.matches(i).score(), 1e-4);
  }
}

}  // namespace
}  // namespace akin::testing
