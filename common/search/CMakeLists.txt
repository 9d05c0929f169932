akin_library(search PUBLIC akin_catalog akin_index akin_match akin_model)
