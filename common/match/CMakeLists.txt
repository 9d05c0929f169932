akin_library(match PUBLIC akin_harmony)
