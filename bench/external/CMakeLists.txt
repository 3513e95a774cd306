mazemark_library(external LEVEL 1 PUBLIC mazemark::solvers mazemark::system
                 PRIVATE mazemark::formats Boost::headers ${json} ${xxhash})
