find_package(PkgConfig QUIET)
if(NOT PKG_CONFIG_FOUND)
  message(FATAL_ERROR "abp needs pkg-config. On Debian or Ubuntu: apt install pkg-config")
endif()

# Finds a library as the target PkgConfig::ABP_<name>, or stops with the package to install.
function(abp_require name module debian_package)
  pkg_check_modules(ABP_${name} QUIET IMPORTED_TARGET GLOBAL ${module})
  if(NOT ABP_${name}_FOUND)
    message(FATAL_ERROR "abp needs ${module}. On Debian or Ubuntu: apt install ${debian_package}")
  endif()
endfunction()

# The C files in and below the given folders.
function(abp_sources variable)
  list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

# One program for each C file that follows, named after it and linked with `library`.
function(abp_programs library)
  foreach(source ${ARGN})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${library})
  endforeach()
endfunction()
