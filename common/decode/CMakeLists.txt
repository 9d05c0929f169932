akin_library(decode PUBLIC akin_audio akin_dsp
             PRIVATE PkgConfig::FFmpeg PkgConfig::TagLib PkgConfig::xxHash)
