mazemark_library(external PUBLIC mazemark::solvers
                 PRIVATE mazemark::formats Boost::headers ${json} ${xxhash})
