mazemark_library(maze SUPPORTED FOLDERS judge PUBLIC fmt::fmt PRIVATE ${xxhash})
if(NOT MAZEMARK_CORE_ONLY)
  add_subdirectory(formats)
endif()
