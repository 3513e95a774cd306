mazemark_library(engine SUPPORTED LEVEL 2 PUBLIC mazemark::source mazemark::solvers
                 PRIVATE Threads::Threads)
