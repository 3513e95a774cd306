mazemark_library(maze SUPPORTED FOLDERS judge PUBLIC fmt::fmt PRIVATE ${xxhash})
# A fused multiply-add rounds differently, and mazes and counts must be the same on every machine.
target_compile_options(mazemark_maze PUBLIC -ffp-contract=off)
if(NOT MAZEMARK_CORE_ONLY)
  add_subdirectory(formats)
endif()
