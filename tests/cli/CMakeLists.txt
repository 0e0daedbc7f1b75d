pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
burgh_add_tests(burgh::io PkgConfig::jansson)
target_compile_definitions(cli_fixtures PRIVATE BURGH_COMMAND="$<TARGET_FILE:burgh>")
add_dependencies(cli_fixtures burgh)
