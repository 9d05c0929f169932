akin_library(match PUBLIC akin_harmony akin_landmarks)
