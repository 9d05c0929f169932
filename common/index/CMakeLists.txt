akin_library(index PUBLIC akin_landmarks akin_dsp PRIVATE faiss OpenMP::OpenMP_CXX)
