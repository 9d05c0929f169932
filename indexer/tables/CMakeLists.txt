akin_library(tables PUBLIC akin_scan PRIVATE ${CSV_LIBRARY})
