akin_library(features PUBLIC akin_audio)
