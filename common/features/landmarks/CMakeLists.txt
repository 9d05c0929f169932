akin_library(landmarks PUBLIC akin_frames)
