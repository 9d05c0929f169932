akin_library(messages PUBLIC akin_api akin_search)
