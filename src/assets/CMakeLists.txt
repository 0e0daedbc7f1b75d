# burgh::assets: reflected records, prefabs and steering assets, from and to JSON.
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson>=2.13)

file(GLOB assets_sources CONFIGURE_DEPENDS *.c)
add_library(burgh_assets ${assets_sources})
add_library(burgh::assets ALIAS burgh_assets)
burgh_configure_target(burgh_assets)
target_link_libraries(burgh_assets PUBLIC burgh::core PRIVATE PkgConfig::jansson)
