# Builds an example on the core's public headers, and checks what it prints.
function(burgh_add_example name expected)
  add_executable(example_${name} "${PROJECT_SOURCE_DIR}/examples/${name}.c")
  burgh_configure_target(example_${name})
  target_link_libraries(example_${name} PRIVATE burgh::core)
  add_test(NAME examples.${name} COMMAND example_${name})
  set_tests_properties(examples.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

# 10,000 hens lay every 8 ticks for 80 ticks.
burgh_add_example(own_system "^110000 hens and eggs")
burgh_add_example(town_day "At 08:00, [1-9][0-9]+ of [23][0-9][0-9][0-9] residents")
