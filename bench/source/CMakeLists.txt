if(NOT MAZEMARK_CORE_ONLY AND NOT EMSCRIPTEN)
  set(reading_files FOLDERS files PUBLIC mazemark::formats PRIVATE ${json})
endif()
mazemark_library(source SUPPORTED LEVEL 2 ${reading_files} PUBLIC mazemark::generators
                 PRIVATE mazemark::solvers ${xxhash})
