#include "common/core/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <atomic>
#include <iomanip>
#include <sstream>

#include "common/core/text.h"

namespace akin {
namespace {

spdlog::logger& logger() {
  static spdlog::logger instance("akin", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
  return instance;
}

std::atomic<bool> in_json = false;

/// Messages quote file names and tags, which must not forge a line or steer the terminal.
void write(spdlog::level::level_enum level, std::string_view message) {
  if (!logger().should_log(level)) return;
  std::ostringstream line;
  in_json ? line << std::quoted(printable(message)) : line << printable(message);
  logger().log(level, line.str());
}

}  // namespace

void set_log_style(LogStyle style) {
  const std::string time = "%Y-%m-%dT%H:%M:%S.%e%z";
  in_json = style == LogStyle::json;
  logger().set_pattern(in_json ? R"({"time":")" + time + R"(","level":"%l","message":%v})"
                       : style == LogStyle::timed ? time + " %^%l%$ %v"
                                                  : "%^%l%$: %v");
}

LogStyle server_log_style(std::string_view format) {
  return format == "json" ? LogStyle::json : LogStyle::timed;
}

void set_log_level(std::string_view level) {
  logger().set_level(spdlog::level::from_str(std::string(level)));
}

std::string log_level() {
  const spdlog::level::level_enum level = logger().level();
  // spdlog takes "warn", but calls it "warning".
  return level == spdlog::level::warn ? "warn" : spdlog::level::to_string_view(level).data();
}

void log_debug(std::string_view message) { write(spdlog::level::debug, message); }
void log_info(std::string_view message) { write(spdlog::level::info, message); }
void log_warning(std::string_view message) { write(spdlog::level::warn, message); }
void log_error(std::string_view message) { write(spdlog::level::err, message); }

}  // namespace akin
