akin_library(dsp
  PUBLIC akin_core
  PRIVATE Eigen3::Eigen PkgConfig::FFTW PkgConfig::Highway PkgConfig::OpenBLAS)

# Each further instruction set compiles every kernel again, and these two add next to nothing.
target_compile_definitions(akin_dsp PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL)")
