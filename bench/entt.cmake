# The peer of the entity store. Debian 12 lacks it, so `make bench` gets it from conda-forge.
find_path(ENTT_INCLUDE_FOLDER entt/entity/registry.hpp HINTS "${PROJECT_SOURCE_DIR}/build/peers/include")
if(ENTT_INCLUDE_FOLDER)
  target_include_directories(burgh-bench SYSTEM PRIVATE "${ENTT_INCLUDE_FOLDER}")
else()
  message(WARNING "EnTT was not found, so burgh-bench will lack the entity store's benchmarks.")
  file(GLOB entt_sources entt_*.cpp)
  set_source_files_properties(${entt_sources} PROPERTIES HEADER_FILE_ONLY ON)
endif()
