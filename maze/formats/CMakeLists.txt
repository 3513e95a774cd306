# The playground reads only text.
if(NOT EMSCRIPTEN)
  set(pictures FOLDERS pictures PRIVATE GIF::GIF PkgConfig::turbojpeg PkgConfig::yaml PNG::PNG)
endif()
mazemark_library(formats SUPPORTED LEVEL 2 FOLDERS text ${pictures} PUBLIC mazemark::maze
                 PRIVATE Boost::headers ${json})
target_include_directories(mazemark_formats PRIVATE .)
