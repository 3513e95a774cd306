mazemark_library(grade PUBLIC mazemark::external mazemark::source PRIVATE Threads::Threads)
