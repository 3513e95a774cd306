mazemark_library(source SUPPORTED LEVEL 2 PUBLIC mazemark::generators mazemark::formats
                 PRIVATE mazemark::solvers ${xxhash})
