akin_library(match PUBLIC akin_features)
