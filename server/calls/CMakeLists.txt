akin_library(calls PUBLIC akin_compare akin_ingest akin_learn akin_lyrics akin_messages PRIVATE akin_web)
