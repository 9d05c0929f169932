#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "client/context.h"

namespace CLI {
class App;
}

// Declares commands and their options. CLI11 stays behind this header: it is slow to compile.

namespace akin {

/// A name without dashes is a positional argument. Values are written into the given variables,
/// and each option can also be set as an `AKIN_` variable.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(app) {}

  void require(const std::string& name, std::string& value, const std::string& help);
  void require(const std::string& name, std::vector<std::string>& values, const std::string& help);

  void flag(const std::string& name, bool& value, const std::string& help);

  /// `placeholder` stands for the value in the help, as in `FILE`.
  void option(const std::string& name, const std::string& placeholder, std::string& value,
              const std::string& help);
  void option(const std::string& name, const std::string& placeholder,
              std::vector<std::string>& values, const std::string& help);

  /// A whole number from `smallest` to `largest`.
  void count(const std::string& name, int& value, int largest, const std::string& help,
             int smallest = 1);

  void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
              const std::string& help);

 private:
  CLI::App& app_;
};

struct CommandInfo {
  enum class Reach {
    local,   ///< Refuses `--server`.
    serves,  ///< Likewise, and listens on the network.
    any,
  };

  std::string name;
  std::string summary;
  std::string example;
  Reach reach = Reach::any;
};

class CommandLine {
 public:
  explicit CommandLine(const Network* network);
  ~CommandLine();

  /// Adds a command: a struct that holds its options' values, with a static `info()`,
  /// `declare(Command&)`, and `run(const Context&)`, which throws to fail.
  template <typename Definition>
  void add() {
    const auto definition = std::make_shared<Definition>();
    Command command =
        add(Definition::info(), [definition](const Context& context) { definition->run(context); });
    definition->declare(command);
  }

  /// Runs the command that the arguments name, or prints help. Throws `invalid_argument` on wrong
  /// usage. If the command needs a `Network` and there is none, `akin-network` takes over the
  /// process.
  void run(int count, char** arguments);

 private:
  Command add(const CommandInfo& info, std::function<void(const Context&)> run);

  std::unique_ptr<CLI::App> app_;
  Context context_;
  std::string log_level_ = "info";
  std::function<void()> chosen_;
  bool needs_network_ = false;
};

}  // namespace akin
