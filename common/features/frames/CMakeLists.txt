akin_library(frames PUBLIC akin_audio akin_dsp)
