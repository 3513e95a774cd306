set(MAZEMARK_CORE_ONLY @MAZEMARK_CORE_ONLY@)
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/mazemark-targets.cmake)
