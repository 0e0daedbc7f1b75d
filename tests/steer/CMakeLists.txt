burgh_add_tests(burgh::core)

# At 5 m/s, a gap of 12 m and a headway of 4 s come to 32 m.
add_executable(example_custom_steering
  "${PROJECT_SOURCE_DIR}/examples/custom_steering.c" "${PROJECT_SOURCE_DIR}/examples/trams.c")
burgh_configure_target(example_custom_steering)
target_link_libraries(example_custom_steering PRIVATE burgh::core)
add_test(NAME steer.example COMMAND example_custom_steering)
set_tests_properties(steer.example PROPERTIES PASS_REGULAR_EXPRESSION "follows 32\\.0 m behind")
