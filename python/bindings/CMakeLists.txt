find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
mazemark_compile_as_one(_core)
mazemark_compile_as_one(nanobind-static)
target_compile_options(_core PRIVATE $<$<CONFIG:Release>:-O2>)
target_compile_options(nanobind-static PRIVATE -w $<$<CONFIG:Release>:-O2>)
target_link_options(_core PRIVATE LINKER:--wrap=__cxa_atexit)
target_link_libraries(_core PRIVATE mazemark::corpus mazemark::picture Threads::Threads)

if(SKBUILD)
  set(package ${CMAKE_CURRENT_BINARY_DIR})
  install(TARGETS _core DESTINATION mazemark COMPONENT wheel)
  install(FILES ${package}/_core.pyi DESTINATION mazemark COMPONENT wheel)
  install(TARGETS mazemark DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
  # In a conda environment, the libraries are on no standard path.
  set_target_properties(_core mazemark PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
else()
  # The checkout's .venv imports the package from where it stands.
  set(package ${PROJECT_SOURCE_DIR}/python/mazemark)
endif()
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
nanobind_add_stub(_core_types MODULE _core OUTPUT ${package}/_core.pyi PYTHON_PATH ${package}
                  DEPENDS _core)
