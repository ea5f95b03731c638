# What other projects get. The scripts not named *_test.sh build or install, and CI runs them.

# All the C in the library's page, as one file that sees only the public headers.
set(page ${PROJECT_SOURCE_DIR}/docs/library.md)
add_custom_command(OUTPUT page.c COMMAND awk -f ${CMAKE_CURRENT_SOURCE_DIR}/code.awk ${page} > page.c
                   DEPENDS ${page} code.awk VERBATIM)
set_source_files_properties(page.c PROPERTIES COMPILE_OPTIONS "-include;${CMAKE_CURRENT_SOURCE_DIR}/page.h")
add_executable(abp_page_tests page_test.c page.c)
target_link_libraries(abp_page_tests PRIVATE abp::shared PkgConfig::ABP_CRITERION)
add_test(NAME library_page COMMAND abp_page_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/examples)

add_executable(abp_client client.c)
target_link_libraries(abp_client PRIVATE abp::shared)

set(scripts client gate manual)
# These read ELF files with GNU's tools. A sanitizer adds symbols and drops the hardening.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT ABP_SANITIZE)
  list(APPEND scripts symbols)
  if(CMAKE_BUILD_TYPE STREQUAL "Release")
    list(APPEND scripts hardening)
  endif()
endif()
foreach(name ${scripts})
  add_test(NAME ${name}_test COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh ${PROJECT_BINARY_DIR})
endforeach()

get_property(all_tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${all_tests} PROPERTIES ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)
