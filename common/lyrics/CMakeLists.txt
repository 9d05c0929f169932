akin_library(lyrics PUBLIC akin_core PRIVATE ICU::uc)
