akin_library(core
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE PkgConfig::utf8proc PkgConfig::xxHash spdlog::spdlog utf8cpp)
