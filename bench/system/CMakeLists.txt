mazemark_library(system LEVEL 1 PUBLIC mazemark::maze PRIVATE Threads::Threads)
