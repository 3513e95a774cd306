mazemark_library(corpus PUBLIC mazemark::store)
