# What the Python package holds besides its source: every library in one, the command and the
# modules. They lie in one folder, and find each other there.
set(python_folder burgh/_lib)

list(TRANSFORM burgh_back_ends PREPEND core_ OUTPUT_VARIABLE parts)
list(APPEND parts core assets io studio)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:burgh_\\0>")
add_library(burgh_python MODULE ${parts})
target_link_libraries(burgh_python PRIVATE burgh_studio)
set_target_properties(burgh_python PROPERTIES OUTPUT_NAME burgh LINKER_LANGUAGE CXX)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # With a RUNPATH the loader would pass over the interpreter's own libraries, as conda has them.
  # It would then take the system's older libstdc++ or GEOS, which pandas and shapely cannot use.
  target_link_options(burgh_python PRIVATE LINKER:--no-undefined
    "LINKER:--version-script,${PROJECT_SOURCE_DIR}/cmake/exports.map")
  set(loader_options LINKER:--disable-new-dtags)
endif()

foreach(target burgh_python burgh burgh_outlines burgh_gis burgh_mpi)
  if(TARGET ${target})
    target_link_options(${target} PRIVATE ${loader_options})
    set_target_properties(${target} PROPERTIES
      INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
    install(TARGETS ${target} DESTINATION ${python_folder} COMPONENT python)
  endif()
endforeach()
install(PROGRAMS bindings/python/command DESTINATION "${SKBUILD_SCRIPTS_DIR}" RENAME burgh
  COMPONENT python)
