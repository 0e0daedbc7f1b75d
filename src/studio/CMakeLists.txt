# burgh::studio: the server that shows a live world, with the page from web/ built in.
pkg_check_modules(studio_libraries REQUIRED IMPORTED_TARGET jansson)
find_library(CIVETWEB_LIBRARY civetweb REQUIRED)
find_path(CIVETWEB_INCLUDE_DIR civetweb.h REQUIRED)

set(web "${PROJECT_SOURCE_DIR}/web")
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS
  "${web}/*.html" "${web}/*.css" "${web}/*.js" "${web}/*.svg")
add_custom_command(OUTPUT page_files.c
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${web}" "-DFILES=${page_files}" -DOUTPUT=page_files.c
    -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS ${page_files} embed.cmake
  COMMENT "Embedding the studio's page"
  VERBATIM)

file(GLOB_RECURSE studio_sources CONFIGURE_DEPENDS *.c)
burgh_add_library(studio ABOVE io SOURCES ${studio_sources} page_files.c
  DESCRIPTION "Burgh's studio, which shows a live world in a browser"
  LINKS PkgConfig::studio_libraries ${CIVETWEB_LIBRARY}
  INSTALLED_LINKS ${studio_libraries_LIBRARIES} civetweb)
target_include_directories(burgh_studio SYSTEM PRIVATE ${CIVETWEB_INCLUDE_DIR})
