#pragma once

// Compiled once for all sources, which still include what they use. It halves the time of a build.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <format>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <print>
#include <ranges>
#include <set>
#include <thread>
#include <unordered_map>

// Each source that formats anything would spend three seconds compiling this function, of which
// GCC 16's library has a copy. Its header says so only for C++20.
#if _GLIBCXX_RELEASE == 16 && !defined(__clang__)
extern template std::__format::_Sink_iter<char> std::__format::__do_vformat_to<char, 1>(
    std::__format::_Sink_iter<char>, std::string_view, std::format_context&);
#endif
