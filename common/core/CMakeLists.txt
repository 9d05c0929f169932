akin_library(core PUBLIC fmt::fmt Threads::Threads PRIVATE utf8cpp)
