file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(burgh-bench ${sources})
burgh_configure_target(burgh-bench)
set_target_properties(burgh-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(burgh-bench PRIVATE burgh::core)

# Header-only peers get every instruction that this machine has, and may fuse as they like.
target_compile_options(burgh-bench PRIVATE -march=native -ffp-contract=fast)

# Each of these finds one peer and links it.
file(GLOB peers CONFIGURE_DEPENDS *.cmake)
foreach(peer ${peers})
  include("${peer}")
endforeach()

# It has no peer, and is built for any processor, so that it can be taken to a larger machine.
add_executable(burgh-scaling scaling/scaling.cpp)
burgh_configure_target(burgh-scaling)
set_target_properties(burgh-scaling PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(burgh-scaling PRIVATE burgh::io)
