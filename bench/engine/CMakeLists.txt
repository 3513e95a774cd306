mazemark_library(engine SUPPORTED PUBLIC mazemark::source mazemark::solvers
                 PRIVATE Threads::Threads)
