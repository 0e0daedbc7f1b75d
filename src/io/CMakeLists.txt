# burgh::io: scenarios, files, maps, weather, tables and pictures.
pkg_check_modules(io_libraries REQUIRED IMPORTED_TARGET
  jansson libzstd cairo libwebp libwebpmux expat zlib liblz4)
find_package(BZip2 REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(OSMIUM_INCLUDE_DIR osmium/version.hpp REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/version.hpp REQUIRED)

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS *.c *.cpp)
add_library(burgh_io ${io_sources})
add_library(burgh::io ALIAS burgh_io)
burgh_configure_target(burgh_io)
target_include_directories(burgh_io SYSTEM PRIVATE ${OSMIUM_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR})
target_link_libraries(burgh_io
  PUBLIC burgh::core
  PRIVATE PkgConfig::io_libraries BZip2::BZip2 ${CSV_LIBRARY})
if(TARGET burgh::assets)
  target_link_libraries(burgh_io PUBLIC burgh::assets)
endif()

# On a damaged PBF, libosmium's sums of times and places can overflow, so they are made to wrap. It
# also compares zero bytes at a null pointer, which is harmless.
set_property(SOURCE map/osmium_adaptor.cpp APPEND PROPERTY COMPILE_OPTIONS -fwrapv)
if(BURGH_SANITIZE)
  set_property(SOURCE map/osmium_adaptor.cpp APPEND PROPERTY COMPILE_OPTIONS
    -fno-sanitize=nonnull-attribute)
endif()
