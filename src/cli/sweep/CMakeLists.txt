# Sweeps over MPI. The command loads this module only under a launcher, so it never links MPI.
include(GNUInstallDirs)
file(RELATIVE_PATH module_folder "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/burgh")
target_compile_definitions(burgh PRIVATE BURGH_MODULE_FOLDER="${module_folder}")
target_link_libraries(burgh PRIVATE ${CMAKE_DL_LIBS})

option(BURGH_MPI "Let sweeps run over MPI, if it is found" ON)
if(BURGH_MPI)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(NOT BURGH_MPI OR NOT MPI_C_FOUND)
  message(STATUS "Building without MPI: a sweep will use one machine")
  return()
endif()

add_library(burgh_mpi MODULE mpi/module.c)
burgh_configure_target(burgh_mpi)
target_include_directories(burgh_mpi PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(burgh_mpi PRIVATE MPI::MPI_C)
set_target_properties(burgh_mpi PROPERTIES
  PREFIX "" OUTPUT_NAME burgh-mpi LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(burgh burgh_mpi)
install(TARGETS burgh_mpi LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/burgh")
