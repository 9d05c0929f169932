akin_library(dsp
  PUBLIC akin_core
  PRIVATE Eigen3::Eigen PkgConfig::FFTW PkgConfig::Highway ${OPENBLAS_LIBRARY})

# Each instruction set compiles every kernel again. SSSE3 and AVX3_DL would add next to nothing,
# and the kernels keep vectors in arrays, which SVE's cannot be.
target_compile_definitions(akin_dsp PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
