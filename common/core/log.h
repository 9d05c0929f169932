#pragma once

#include <string>
#include <string_view>

// The log, on standard error. spdlog stays behind this header because it is slow to compile.

namespace akin {

enum class LogStyle {
  plain,  ///< For a person running one command.
  timed,  ///< For a server.
  json,   ///< For a log collector: an object a line, with `time`, `level` and `message`.
};

void set_log_style(LogStyle style);

/// By the value of `--log-format`.
LogStyle server_log_style(std::string_view format);

/// One of "debug", "info", "warn", "error" and "off".
void set_log_level(std::string_view level);
std::string log_level();

void log_debug(std::string_view message);
void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

}  // namespace akin
