#include "client/output/progress_bar.h"

#include <unistd.h>

#include <format>
#include <print>
#include <utility>

#include "client/output/phrases.h"

namespace akin {
namespace {

constexpr std::chrono::milliseconds redraw_interval(100);
constexpr std::size_t bar_columns = 24;
constexpr const char* erase_line = "\r\033[K";

}  // namespace

ProgressBar::ProgressBar(const char* unit)
    : unit_(unit), on_terminal_(::isatty(STDERR_FILENO) != 0) {}

void ProgressBar::update(std::size_t done, std::size_t total) {
  const Clock::time_point now = Clock::now();
  if (started_ == Clock::time_point()) started_ = now;
  if (!on_terminal_ || total == 0 || (shown_ && now - drawn_ < redraw_interval)) return;

  const std::string bar(bar_columns * std::min(done, total) / total, '#');
  std::string line = std::format("[{:.<{}}] {}/{} {}", bar, bar_columns, done, total, unit_);
  if (done > 0 && done <= total && now > started_) {
    const double rate = done / std::chrono::duration<double>(now - started_).count();
    line += std::format(", {:.1f}/s, {} left", rate, clock_time((total - done) / rate));
  }
  std::print(stderr, "{}{}", erase_line, line);
  shown_ = true;
  drawn_ = now;
}

void ProgressBar::hide() {
  if (std::exchange(shown_, false)) std::fputs(erase_line, stderr);
}

}  // namespace akin
