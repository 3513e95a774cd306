mazemark_library(evolve LEVEL 2 PUBLIC mazemark::engine PRIVATE Threads::Threads)
