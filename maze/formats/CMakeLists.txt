mazemark_library(formats SUPPORTED LEVEL 2 FOLDERS text pictures PUBLIC mazemark::maze
                 PRIVATE GIF::GIF PkgConfig::turbojpeg PkgConfig::yaml PNG::PNG Boost::headers
                         ${json})
target_include_directories(mazemark_formats PRIVATE .)
