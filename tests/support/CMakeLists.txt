akin_library(test_support PUBLIC akin_worker_program PRIVATE akin_fetch)
target_compile_definitions(akin_test_support PRIVATE
  AKIN_PROGRAM="${PROJECT_BINARY_DIR}/akin" AKIN_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
