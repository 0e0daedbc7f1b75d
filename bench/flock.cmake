find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)
target_include_directories(burgh-bench SYSTEM PRIVATE "${NANOFLANN_INCLUDE_DIR}")
