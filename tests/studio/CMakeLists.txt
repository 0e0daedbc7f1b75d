pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
burgh_add_tests(burgh::studio PkgConfig::jansson)

# The browser tests, which scripts/test-studio runs, start this program.
add_executable(example_studio_host
  "${PROJECT_SOURCE_DIR}/examples/studio_host.c" "${PROJECT_SOURCE_DIR}/examples/trams.c")
burgh_configure_target(example_studio_host)
target_link_libraries(example_studio_host PRIVATE burgh::studio)
