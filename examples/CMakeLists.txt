# The examples. Burgh's own build includes this folder, and it is also a project of its own:
#
#     cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=<where Burgh is installed>
cmake_minimum_required(VERSION 3.21)
project(burgh_examples LANGUAGES C)

if(NOT TARGET burgh::core)
  find_package(burgh REQUIRED)
endif()
set(CMAKE_C_STANDARD 17)

function(add_example name)
  add_executable(example_${name} ${ARGN})
  target_link_libraries(example_${name} PRIVATE burgh::core)
endfunction()

foreach(name town_day pet_request own_system air_alone lockstep frame_costs)
  add_example(${name} ${name}.c)
endforeach()
add_example(custom_steering custom_steering.c trams.c)

if(TARGET burgh::studio)
  add_executable(example_studio_host studio_host.c trams.c)
  target_link_libraries(example_studio_host PRIVATE burgh::studio)
endif()

find_package(SDL2 CONFIG QUIET)
if(TARGET SDL2::SDL2 AND NOT SDL2_VERSION VERSION_LESS 2.0.18)
  # All of the game but its main loop, so that a test can play it.
  add_library(example_game_parts STATIC
    game/autosave.c game/font.c game/game.c game/health.c game/input.c game/paint.c game/panels.c
    game/plans.c game/quad.c game/scene.c game/scenery.c game/town.c game/village.c game/works.c)
  target_link_libraries(example_game_parts PUBLIC burgh::core SDL2::SDL2)
  target_include_directories(example_game_parts INTERFACE .)
  add_example(game game/main.c)
  target_link_libraries(example_game PRIVATE
    $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> example_game_parts)
else()
  message(STATUS "The game example is left out: it needs SDL 2.0.18 or a later SDL2.")
endif()
