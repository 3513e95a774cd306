mazemark_library(grade LEVEL 1 PUBLIC mazemark::external mazemark::source PRIVATE Boost::headers Threads::Threads)
