add_subdirectory("${PROJECT_SOURCE_DIR}/examples" "${PROJECT_BINARY_DIR}/examples")
get_directory_property(targets DIRECTORY "${PROJECT_SOURCE_DIR}/examples" BUILDSYSTEM_TARGETS)
foreach(target ${targets})
  burgh_configure_target(${target})
endforeach()

# Runs an example, whose whole output must match the rest of the arguments, a line each.
function(burgh_test_example name)
  list(JOIN ARGN "\n" expected)
  add_test(NAME examples.${name} COMMAND example_${name})
  set_tests_properties(examples.${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "^${expected}\n$" TIMEOUT 600)
endfunction()

burgh_test_example(town_day "At 08:00, [1-9][0-9]+ of [23][0-9][0-9][0-9] residents are out walking.")

# 10,000 hens lay every 8 ticks for 80 ticks.
burgh_test_example(own_system "110000 hens and eggs, hash [0-9a-f]+")

# At 5 m/s, a gap of 12 m and a headway of 4 s come to 32 m.
burgh_test_example(custom_steering "The fast tram follows 32\\.0 m behind the slow one.")

# A request is served within 16 ticks, and the dog then waits 512. Its way of 100 to 110 m takes 155
# to 305 ticks more, at a dog's 1.1 to 1.95 m/s.
burgh_test_example(pet_request
  "Tick 5(1[2-9]|2[0-9]): the dog steps out."
  "Tick (6[6-9]|7[0-9]|8[0-3])[0-9]: the dog arrives.")

# On the axis of a plume, Q / (H sqrt(4 pi K u x)) = 5e6 / (200 sqrt(4 pi 4.5 * 3 * 1000)) = 61.
burgh_test_example(air_alone
  "[ .:*#\n]+#[ .:*#\n]+"
  "A kilometre downwind: (5[5-9]|6[0-7]) ug/m3. Upwind: 0.")

# Player 0 gives an order in turn 2, and player 1 in turn 6. Each is heard two turns later.
burgh_test_example(lockstep
  "Turn 0: the worlds agree." "Turn 1: the worlds agree."
  "Turn 2: the worlds differ." "Turn 3: the worlds differ."
  "Player 1 rolls back to turn 2."
  "Turn 4: the worlds agree." "Turn 5: the worlds agree."
  "Turn 6: the worlds differ." "Turn 7: the worlds differ."
  "Player 0 rolls back to turn 6."
  "Turn 8: the worlds agree." "Turn 9: the worlds agree.")

# Only that every call succeeds, in a small town.
add_test(NAME examples.frame_costs COMMAND example_frame_costs 3000)

if(TARGET example_game)
  burgh_add_tests(example_game_parts)
  # The test needs no display, and SDL is kept from the desktop's message buses too.
  set_tests_properties(examples.game PROPERTIES ENVIRONMENT
    "SDL_VIDEODRIVER=dummy;DBUS_SESSION_BUS_ADDRESS=disabled:;DBUS_SYSTEM_BUS_ADDRESS=disabled:")
endif()
