akin_library(fingerprint PUBLIC akin_model)
