akin_library(worker_program PUBLIC akin_compare akin_decode akin_workers)
akin_program(akin-worker main.cpp akin_worker_program)

if(AKIN_SANITIZE)
  target_compile_definitions(akin-worker PRIVATE AKIN_SANITIZED)
endif()
