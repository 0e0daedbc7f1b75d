# Debian packages, through CPack. The MPI module is one of its own, so that only clusters need MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Burgh project")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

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
