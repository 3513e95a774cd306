mazemark_library(picture PUBLIC mazemark::engine PRIVATE PkgConfig::leptonica Boost::headers)
