akin_library(learn PUBLIC akin_search PRIVATE akin_lyrics ${LINEAR_LIBRARY} ${OPENBLAS_LIBRARY})
