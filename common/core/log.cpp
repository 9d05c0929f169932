#include "common/core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include "common/core/text.h"

namespace akin {
namespace {

spdlog::logger& logger() {
  static spdlog::logger instance("akin", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  return instance;
}

/// Messages quote file names and tags, which must not forge a line or steer the terminal.
void write(spdlog::level::level_enum level, std::string_view message) {
  if (logger().should_log(level)) logger().log(level, printable(message));
}

}  // namespace

void set_log_style(LogStyle style) {
  logger().set_pattern(style == LogStyle::plain ? "%^%l%$: %v"
                                                : "%Y-%m-%dT%H:%M:%S.%e%z %^%l%$ %v");
}

void set_log_level(std::string_view level) {
  logger().set_level(spdlog::level::from_str(std::string(level)));
}

void log_debug(std::string_view message) { write(spdlog::level::debug, message); }
void log_info(std::string_view message) { write(spdlog::level::info, message); }
void log_warning(std::string_view message) { write(spdlog::level::warn, message); }
void log_error(std::string_view message) { write(spdlog::level::err, message); }

}  // namespace akin
