akin_library(index PUBLIC akin_dsp PRIVATE faiss OpenMP::OpenMP_CXX)
