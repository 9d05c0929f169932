akin_library(model PUBLIC akin_features)
