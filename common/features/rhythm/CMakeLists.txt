akin_library(rhythm PUBLIC akin_frames)
