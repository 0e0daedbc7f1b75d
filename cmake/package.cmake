# Debian packages, through CPack. The MPI module is one of its own, so that only clusters need MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Burgh project")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_COMPONENTS_ALL burgh)
if(TARGET burgh_mpi)
  list(APPEND CPACK_COMPONENTS_ALL mpi)
endif()

if(BURGH_BUILD_SHARED)
  # These let the loader find the libraries, and other packages work out that they need this one.
  set(control "${PROJECT_BINARY_DIR}/debian")
  list(TRANSFORM libraries REPLACE ".+"
    "libburgh_\\0 ${PROJECT_VERSION_MAJOR} burgh (>= ${PROJECT_VERSION})\n" OUTPUT_VARIABLE lines)
  file(WRITE "${control}/shlibs" ${lines})
  file(WRITE "${control}/triggers" "activate-noawait ldconfig\n")
  set(CPACK_DEBIAN_BURGH_PACKAGE_CONTROL_EXTRA "${control}/shlibs" "${control}/triggers")
endif()
set(CPACK_DEBIAN_BURGH_PACKAGE_NAME burgh)
set(CPACK_DEBIAN_BURGH_DESCRIPTION "The burgh command, and the libraries with their headers.")
if(BURGH_BUILD_TOOLS)
  # Pictures are lettered in this font, which no library's dependencies reveal.
  set(CPACK_DEBIAN_BURGH_PACKAGE_DEPENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_BURGH_PACKAGE_SUGGESTS "burgh-mpi, xdg-utils")
endif()

set(CPACK_DEBIAN_MPI_PACKAGE_NAME burgh-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION "Lets burgh sweep share its runs among machines, under mpirun.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "burgh (= ${PROJECT_VERSION})")

include(CPack)
