#include "client/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include <unistd.h>

#include <cstdlib>
#include "common/core/error.h"
#include "common/core/log.h"
#include "common/core/text.h"
#include "common/workers/child_process.h"
#include "server/api/release.h"

namespace akin {
namespace {

/// CLI11 reads an argument such as "[Live, 1999]" as a list. Such arguments pass through it with
/// this after them, which no real one can hold.
constexpr char list_guard = '\0';

std::string unguarded(std::string argument) {
  std::erase(argument, list_guard);
  return argument;
}

/// CLI11 would read "010" as octal.
std::string without_leading_zeros(std::string number) {
  while (number.size() > 1 && number.front() == '0') number.erase(0, 1);
  return number;
}

/// Lets `--no-refine` be set as AKIN_NO_REFINE.
void add_variable(CLI::Option& option) {
  std::string name = "AKIN_" + option.get_single_name();
  for (char& c : name) c = c == '-' ? '_' : std::toupper(c);
  option.envname(name);
}

/// What is typed wins over a variable, and that includes one for an option that it rules out.
void unset_rival_variable(std::string_view argument) {
  static constexpr std::pair<std::string_view, const char*> rivals[] = {
      {"--db", "AKIN_SERVER"},           {"--auto-refit", "AKIN_NO_REFIT"},
      {"--no-refit", "AKIN_AUTO_REFIT"}, {"--from", "AKIN_RESET"},
      {"--pairs", "AKIN_RESET"},         {"--reset", "AKIN_FROM"},
      {"--reset", "AKIN_PAIRS"}};
  for (const auto& [option, variable] : rivals) {
    if (split_at(argument, '=').first == option) ::unsetenv(variable);
  }
}

/// These are taken before or after the command's name.
std::vector<CLI::Option*> add_shared_options(CLI::App& app, Context& context,
                                             std::string& log_level) {
  std::vector options = {
      app.add_option("--db", context.db, "The catalogue's folder (default: ~/.local/share/akin)")
          ->type_name("DIR"),
      app.add_option("--server", context.server, "Ask a running `akin serve` instead")
          ->type_name("HOST:PORT"),
      app.add_flag("--tls", context.tls, "Reach --server over TLS"),
      app.add_option("--tls-authority", context.tls_authority,
                     "The same, trusting this PEM certificate")
          ->type_name("FILE"),
      app.add_flag("--json", context.json, "Print JSON, one message a line"),
      app.add_option("--log-level", log_level, "How much to log on standard error")
          ->type_name("LEVEL")
          ->check(CLI::IsMember({"debug", "info", "warn", "error", "off"}))};
  for (CLI::Option* option : options) option->group("Shared options");
  return options;
}

}  // namespace

void Command::require(const std::string& name, std::string& value, const std::string& help) {
  app_.add_option(name, value, help)->type_name("")->required();
}

void Command::require(const std::string& name, std::vector<std::string>& values,
                      const std::string& help) {
  app_.add_option(name, values, help)->type_name("")->required();
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_.add_flag(name, value, help);
}

void Command::option(const std::string& name, const std::string& placeholder, std::string& value,
                     const std::string& help) {
  app_.add_option(name, value, help)->type_name(placeholder)->capture_default_str();
}

void Command::option(const std::string& name, const std::string& placeholder,
                     std::vector<std::string>& values, const std::string& help) {
  CLI::Option* option = app_.add_option(name, values, help)->type_name(placeholder);
  option->allow_extra_args(option->get_positional());
}

void Command::count(const std::string& name, int& value, int largest, const std::string& help,
                    int smallest) {
  CLI::Option* option = app_.add_option(name, value, help);
  option->type_name("N")->check(CLI::Range(smallest, largest).description(""));
  option->transform(without_leading_zeros);
  if (value > 0) option->capture_default_str();
}

void Command::choice(const std::string& name, std::string& value,
                     const std::vector<std::string>& choices, const std::string& help) {
  app_.add_option(name, value, help)
      ->type_name("")
      ->check(CLI::IsMember(choices))
      ->capture_default_str();
}

CommandLine::CommandLine(const Network* network)
    : app_(std::make_unique<CLI::App>("Finds similar music from the audio alone.", "akin")),
      context_{.network = network} {
  app_->set_version_flag("--version", "akin " + release());
  app_->require_subcommand(0, 1);
  app_->get_formatter()->label("SUBCOMMAND", "COMMAND");
  app_->footer("Run `akin COMMAND --help` for a command's options and an example.");
  for (CLI::Option* option : add_shared_options(*app_, context_, log_level_)) add_variable(*option);
}

CommandLine::~CommandLine() = default;

Command CommandLine::add(const CommandInfo& info, std::function<void(const Context&)> run) {
  CLI::App& app = *app_->add_subcommand(info.name, info.summary);
  app.group(info.summary.empty() ? "" : "Commands")->footer("Example:\n  " + info.example);
  const std::vector<CLI::Option*> shared = add_shared_options(app, context_, log_level_);
  // Only once it is chosen, since two commands may take different values for one name.
  app.preparse_callback([&app, shared](std::size_t) {
    for (CLI::Option* option : app.get_options()) {
      const bool is_own = option != app.get_help_ptr() && std::ranges::count(shared, option) == 0;
      if (is_own && !option->get_positional()) add_variable(*option);
    }
  });
  app.callback([this, info, run = std::move(run)] {
    if (info.reach != CommandInfo::Reach::any && !context_.server.empty()) {
      throw CLI::ValidationError("`" + info.name +
                                 "` runs on this machine, and cannot take --server");
    }
    needs_network_ = info.reach == CommandInfo::Reach::serves || !context_.server.empty();
    chosen_ = [this, &run] { run(context_); };
  });
  return Command(app);
}

void CommandLine::run(int count, char** arguments) {
  std::vector<std::string> last_first;
  for (int i = count - 1; i > 0; --i) {
    std::string& argument = last_first.emplace_back(arguments[i]);
    unset_rival_variable(argument);
    if (argument.starts_with('[')) argument += list_guard;
  }
  for (CLI::App* command : app_->get_subcommands({})) {
    for (CLI::Option* option : command->get_options()) option->transform(unguarded);
  }
  for (CLI::Option* option : app_->get_options()) option->transform(unguarded);
  try {
    app_->parse(last_first);
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> named = app_->get_subcommands();
    if (const std::vector<std::string> extra = app_->remaining(); named.empty() && !extra.empty()) {
      throw Error(Error::Kind::invalid_argument,
                  "'" + extra.front() + "' is not a command or a shared option; see `akin --help`");
    }
    const std::string command = named.empty() ? "" : named.front()->get_name() + ' ';
    throw Error(Error::Kind::invalid_argument,
                std::string(error.what()) + "; see `akin " + command + "--help`");
  }
  if (!chosen_) {
    std::cerr << app_->help();
    throw Error(Error::Kind::invalid_argument, "name a command");
  }
  if (needs_network_ && context_.network == nullptr) {
    const std::filesystem::path program = sibling_program("akin-network");
    ::execv(program.c_str(), arguments);
    throw_errno("cannot start " + program.string());
  }
  set_log_level(log_level_);
  chosen_();
}

}  // namespace akin
