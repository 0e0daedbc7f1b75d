# burgh::core: the layers that need only libc and threads.
set(core_patterns "")
foreach(layer base jobs ecs field spatial steer nav town)
  list(APPEND core_patterns "${PROJECT_SOURCE_DIR}/src/${layer}/*.c")
endforeach()
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${core_patterns})

add_library(burgh_core ${core_sources})
add_library(burgh::core ALIAS burgh_core)
burgh_configure_target(burgh_core)
target_include_directories(burgh_core PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")
target_compile_definitions(burgh_core PRIVATE BURGH_VERSION="${PROJECT_VERSION}")

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(burgh_core PUBLIC Threads::Threads)
endif()
if(NOT WIN32)
  target_link_libraries(burgh_core PUBLIC m)
endif()

# A file named *_wide.c is a kernel. The library holds its scalar form, and one more copy for the
# processor's vector back end.
set(kernel_sources ${core_sources})
list(FILTER kernel_sources INCLUDE REGEX "_wide\\.c$")
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" BURGH_TARGET_X86_64)
if(kernel_sources AND BURGH_TARGET_X86_64)
  add_library(burgh_kernels OBJECT ${kernel_sources})
  burgh_configure_target(burgh_kernels)
  target_include_directories(burgh_kernels PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_compile_definitions(burgh_kernels PRIVATE BURGH_WIDE_AVX2)
  target_compile_options(burgh_kernels PRIVATE -mavx2)
  target_sources(burgh_core PRIVATE $<TARGET_OBJECTS:burgh_kernels>)
  if(BURGH_SANITIZE)
    # The vector copy of the same source is checked. Instrumenting every lane of the scalar one too
    # would take minutes to compile.
    set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS
      "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,burgh_core>:-fno-sanitize=all>")
  endif()
endif()
