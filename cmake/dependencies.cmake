# All libraries but one come from the system. scripts/install-packages names the Debian packages.

# Or a conda environment that is on the PATH would supply some of them.
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

pkg_check_modules(FFmpeg REQUIRED IMPORTED_TARGET libavformat libavcodec libswresample libavutil)
pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3f)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET libhwy libhwy-contrib)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(soxr REQUIRED IMPORTED_TARGET soxr)
pkg_check_modules(TagLib REQUIRED IMPORTED_TARGET taglib)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)

find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(CLI11 REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(OPENBLAS_LIBRARY openblas REQUIRED)
# The shared LIBLINEAR would load a second BLAS at every start.
find_library(LINEAR_LIBRARY liblinear.a REQUIRED)

# FAISS and gRPC each expect the package before them to have been found.
find_package(OpenMP REQUIRED)
find_package(faiss REQUIRED)
find_package(Protobuf REQUIRED)
find_package(gRPC CONFIG REQUIRED)
find_package(ONNX REQUIRED)

# Debian 12 has no ONNX Runtime, so scripts/install-tools gets it. Only `--pretrained` needs it.
set(ONNXRUNTIME_FOLDER ${PROJECT_SOURCE_DIR}/build/tools/onnxruntime)
find_library(ONNXRUNTIME_LIBRARY onnxruntime HINTS ${ONNXRUNTIME_FOLDER}/lib)
find_path(ONNXRUNTIME_HEADERS onnxruntime_cxx_api.h HINTS ${ONNXRUNTIME_FOLDER}/include
          PATH_SUFFIXES onnxruntime onnxruntime/core/session)

# Likewise, FAISS names the system's BLAS and LAPACK, both of which OpenBLAS holds.
set_property(TARGET faiss PROPERTY INTERFACE_LINK_LIBRARIES OpenMP::OpenMP_CXX ${OPENBLAS_LIBRARY})
# Debian's SQLiteCpp names SQLite's target in a way that CMake has deprecated.
set_property(TARGET SQLiteCpp PROPERTY INTERFACE_LINK_LIBRARIES SQLite3::SQLite3)
# Debian's Abseil includes <ciso646>, whose #warning is given even in a system header.
set_property(TARGET gRPC::grpc++ APPEND PROPERTY INTERFACE_COMPILE_OPTIONS -Wno-cpp)
