mazemark_library(external LEVEL 1 PUBLIC mazemark::solvers
                 PRIVATE mazemark::formats Boost::headers ${json} ${xxhash})
