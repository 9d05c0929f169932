akin_library(audio PUBLIC akin_dsp PRIVATE PkgConfig::FFmpeg PkgConfig::xxHash)
