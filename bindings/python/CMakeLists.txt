# The extension module of the Python package, with the library inside it. pip starts this build.

cmake_minimum_required(VERSION 3.21)
project(abp_python LANGUAGES C)

find_package(Python COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "abp needs Python's headers. On Debian or Ubuntu: apt install python3-dev")
endif()

get_filename_component(root ../.. ABSOLUTE)
include(${root}/cmake/Compiler.cmake)
add_subdirectory(${root} abp)

file(GLOB headers CONFIGURE_DEPENDS ${root}/include/abp/*.h)
add_custom_command(OUTPUT _libabp.c
                   COMMAND Python::Interpreter ${PROJECT_SOURCE_DIR}/generate.py _libabp.c ${headers}
                   DEPENDS generate.py ${headers} VERBATIM)
Python_add_library(_libabp MODULE WITH_SOABI ${PROJECT_BINARY_DIR}/_libabp.c)
target_compile_options(_libabp PRIVATE -w) # cffi wrote it
target_link_libraries(_libabp PRIVATE abp::abp)

# Another libabp in the same process must not stand in for this one.
include(CheckLinkerFlag)
check_linker_flag(C LINKER:--exclude-libs,ALL can_hide_archives)
target_link_options(_libabp PRIVATE $<$<BOOL:${can_hide_archives}>:LINKER:--exclude-libs,ALL>)

# Dependencies outside the system's directories are found again where the build found them.
set_target_properties(_libabp PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS _libabp DESTINATION abp)
