burgh_add_tests(cli_fixtures burgh::io)
target_compile_definitions(cli_sweep_fixtures PUBLIC BURGH_COMMAND="$<TARGET_FILE:burgh>")
target_sources(test_cli_sweep_statistics PRIVATE "${PROJECT_SOURCE_DIR}/src/cli/sweep/statistics.c")

find_program(BURGH_MPIRUN mpirun)
if(TARGET burgh_mpi AND BURGH_MPIRUN)
  target_compile_definitions(test_cli_sweep_ranks PRIVATE BURGH_MPIRUN="${BURGH_MPIRUN}")
endif()
