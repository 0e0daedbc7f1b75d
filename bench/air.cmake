# The peer of the air benchmarks. Debian's per-module packages carry no CMake or pkg-config file.
find_path(OPENCV_INCLUDE_FOLDER opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE_LIBRARY opencv_core REQUIRED)
find_library(OPENCV_IMGPROC_LIBRARY opencv_imgproc REQUIRED)
target_include_directories(burgh-bench SYSTEM PRIVATE "${OPENCV_INCLUDE_FOLDER}")
target_link_libraries(burgh-bench PRIVATE "${OPENCV_IMGPROC_LIBRARY}" "${OPENCV_CORE_LIBRARY}")
