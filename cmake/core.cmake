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
set_target_properties(burgh_core PROPERTIES DEFINE_SYMBOL BURGH_EXPORT)

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(burgh_core PUBLIC Threads::Threads)
endif()
if(NOT WIN32)
  target_link_libraries(burgh_core PUBLIC m)
endif()

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" BURGH_TARGET_X86_64)
check_symbol_exists(__aarch64__ "" BURGH_TARGET_AARCH64)

# A file named *_wide.c is a kernel. A target holds its scalar form among its sources, and this adds
# one more copy for the processor's vector back end.
function(burgh_add_vector_kernels target)
  if(BURGH_TARGET_X86_64)
    set(options -DBURGH_WIDE_AVX2 -mavx2)
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      # GCC spills 32-byte vectors with aligned moves, to a stack that Windows aligns to only 16.
      list(APPEND options -Wa,-muse-unaligned-vector-move)
    endif()
  elseif(BURGH_TARGET_AARCH64)
    set(options -DBURGH_WIDE_NEON)
  else()
    return()
  endif()
  add_library(${target}_kernels OBJECT ${ARGN})
  burgh_configure_target(${target}_kernels)
  target_include_directories(${target}_kernels PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_compile_options(${target}_kernels PRIVATE ${options})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_kernels>)
  if(BURGH_SANITIZE)
    # The vector copy of the same source is checked. Instrumenting every lane of the scalar one too
    # would take minutes to compile.
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS
      "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>:-fno-sanitize=all>")
  endif()
endfunction()

set(kernel_sources ${core_sources})
list(FILTER kernel_sources INCLUDE REGEX "_wide\\.c$")
burgh_add_vector_kernels(burgh_core ${kernel_sources})
