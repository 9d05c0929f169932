akin_library(snapshot PUBLIC akin_catalog akin_index akin_match)
