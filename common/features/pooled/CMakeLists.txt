akin_library(pooled PUBLIC akin_harmony)
