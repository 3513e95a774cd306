mazemark_library(source SUPPORTED PUBLIC mazemark::generators mazemark::formats
                 PRIVATE mazemark::solvers ${xxhash})
