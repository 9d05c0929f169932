akin_library(indexer PUBLIC akin_search PRIVATE ${CSV_LIBRARY})
