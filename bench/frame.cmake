# The frame benchmarks build a scenario, and run the bindings on this build's shared libraries.
if(TARGET burgh_io_shared)
  target_link_libraries(burgh-bench PRIVATE burgh::io)
  add_dependencies(burgh-bench burgh_io_shared)
  set_source_files_properties(frame.cpp PROPERTIES COMPILE_DEFINITIONS
    "BURGH_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\";BURGH_BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")
else()
  set_source_files_properties(frame.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
