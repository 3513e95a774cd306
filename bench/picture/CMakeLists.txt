mazemark_library(picture LEVEL 2 PUBLIC mazemark::engine PRIVATE PkgConfig::leptonica Boost::headers)
