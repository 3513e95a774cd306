mazemark_library(options LEVEL 1 PRIVATE mazemark::formats Boost::program_options)
