akin_library(gate PUBLIC akin_calls PRIVATE OpenSSL::Crypto PkgConfig::prometheus)
