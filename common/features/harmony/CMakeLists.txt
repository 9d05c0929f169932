akin_library(harmony PUBLIC akin_rhythm)
