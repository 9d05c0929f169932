akin_library(workers PUBLIC akin_fingerprint)
