akin_library(bulk PUBLIC akin_ingest)
