mazemark_library(store LEVEL 2 PUBLIC mazemark::columns mazemark::system PRIVATE ${json} ${xxhash})
target_compile_definitions(mazemark_store PRIVATE
  MAZEMARK_VERSION="${PROJECT_VERSION}" MAZEMARK_BUILD_TYPE="$<CONFIG>"
  MAZEMARK_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
