mazemark_library(picture LEVEL 2 PUBLIC mazemark::engine PRIVATE PkgConfig::freetype Boost::headers)
target_compile_definitions(mazemark_picture PRIVATE MAZEMARK_FONT="${MAZEMARK_FONT}")
