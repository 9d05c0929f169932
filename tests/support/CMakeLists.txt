akin_library(test_support PUBLIC akin_features)
