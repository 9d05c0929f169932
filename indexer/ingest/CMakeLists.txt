akin_library(ingest PUBLIC akin_tables akin_upkeep)
