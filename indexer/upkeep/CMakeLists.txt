akin_library(upkeep PUBLIC akin_search akin_workers)
