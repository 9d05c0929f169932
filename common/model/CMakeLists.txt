akin_library(model PUBLIC akin_pooled)
