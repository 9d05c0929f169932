akin_library(core PUBLIC Threads::Threads PRIVATE ICU::uc PkgConfig::xxHash spdlog::spdlog)
add_dependencies(akin_core runtime)
