# Writes a page to `out`. Each @name_kind@ in `page` becomes the one of `files` that is name.kind.
# Both pages have panels.html, which brings its scripts in the same way.
function(mazemark_write_page page files out before after)
  foreach(file ${files})
    cmake_path(GET file FILENAME name)
    string(REPLACE "." "_" name ${name})
    file(READ ${file} ${name})
  endforeach()
  string(CONFIGURE "${panels_html}" panels_html @ONLY)
  file(READ ${page} text)
  string(CONFIGURE "${text}" text @ONLY)
  file(CONFIGURE OUTPUT ${out} CONTENT "@before@@text@@after@" @ONLY)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  mazemark_write_page(${page} "${files}" ${out} "" "")
endif()
