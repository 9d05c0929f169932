akin_library(compare PUBLIC akin_match akin_pooled)
