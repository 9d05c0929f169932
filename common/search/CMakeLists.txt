akin_library(search PUBLIC akin_snapshot)
