mazemark_library(maze SUPPORTED FOLDERS judge PUBLIC fmt::fmt PRIVATE ${xxhash})
# A fused multiply-add rounds differently, and mazes and counts must be the same on every machine.
target_compile_options(mazemark_maze PUBLIC -ffp-contract=off)
# Grids are rows of bits, and x86 processors have counted those in one instruction since 2008.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(mazemark_maze PUBLIC $<BUILD_INTERFACE:-mpopcnt>)
endif()
if(NOT MAZEMARK_CORE_ONLY)
  add_subdirectory(formats)
endif()
