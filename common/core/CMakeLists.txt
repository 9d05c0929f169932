akin_library(core
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE PkgConfig::xxHash spdlog::spdlog utf8cpp)
