find_package(Boost CONFIG REQUIRED)
target_link_libraries(burgh-bench PRIVATE Boost::headers)
