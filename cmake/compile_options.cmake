# The language level, warnings and floating-point rules of every Burgh target.
function(burgh_configure_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /experimental:c11atomics)
    return()
  endif()
  # The same bits everywhere rest on the first two, whatever flags the host project has set.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-fast-math -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla -Wundef
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${BURGH_WERROR}>:-Werror>)
  if(MINGW)
    # Its isnan and isfinite macros draw this warning on every double.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
    # An unoptimised build would call its library's square roots, which use the x87: that rounds
    # twice, and in the host's mode.
    target_compile_definitions(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:C>:sqrt=__builtin_sqrt;sqrtf=__builtin_sqrtf>")
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_compile_definitions(${target} PRIVATE $<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  if(BURGH_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${BURGH_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PRIVATE -fsanitize=${BURGH_SANITIZE})
  endif()
endfunction()
