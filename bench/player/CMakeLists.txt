mazemark_library(player LEVEL 1 PUBLIC mazemark::engine PRIVATE ${json})

# The page's own files go into the program as they stand.
foreach(file page.html player.css replay.js narration.js board.js panels.js player.js)
  string(REPLACE "." "_" name ${file})
  file(READ web/${file} ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS web/${file})
endforeach()
string(CONFIGURE "${page_html}" page @ONLY)
file(CONFIGURE OUTPUT page.inc CONTENT [[R"page(@page@)page"]] @ONLY)
target_include_directories(mazemark_player PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
