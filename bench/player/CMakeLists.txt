mazemark_library(player LEVEL 1 PUBLIC mazemark::engine ${json} PRIVATE mazemark::formats)

# The page's own files go into the program as they stand.
file(GLOB web CONFIGURE_DEPENDS web/*.html web/*.css web/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web})
include(${PROJECT_SOURCE_DIR}/cmake/page.cmake)
mazemark_write_page(web/page.html "${web}" page.inc [[R"page(]] [[)page"]])
target_include_directories(mazemark_player PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
