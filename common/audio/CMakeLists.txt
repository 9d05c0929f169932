akin_library(audio PUBLIC akin_core)
