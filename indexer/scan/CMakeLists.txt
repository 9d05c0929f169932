akin_library(scan PUBLIC akin_catalog)
