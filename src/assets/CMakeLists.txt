# burgh::assets: reflected records, prefabs and steering assets, from and to JSON.
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.13)

file(GLOB assets_sources CONFIGURE_DEPENDS *.c)
burgh_add_library(assets ABOVE core SOURCES ${assets_sources}
  DESCRIPTION "Burgh's entities, prefabs and steering assets, from and to JSON"
  LINKS PkgConfig::jansson INSTALLED_LINKS ${jansson_LIBRARIES})
