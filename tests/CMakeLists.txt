abp_require(CRITERION criterion 2.3 libcriterion-dev)

abp_sources(sources support)
add_library(abp_test_support STATIC ${sources})
target_include_directories(abp_test_support PUBLIC .)
target_compile_definitions(abp_test_support PUBLIC ABP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(abp_test_support PUBLIC abp_tool PkgConfig::ABP_CRITERION)

abp_sources(sources libabp files formats testkit cli)
if(NOT ABP_WITH_FORMATS)
  list(FILTER sources EXCLUDE REGEX "/tests/formats/")
endif()
add_executable(abp_tests ${sources})
target_link_libraries(abp_tests PRIVATE abp_test_support)
add_test(NAME unit COMMAND abp_tests)

# A program of its own, because it takes the place of some functions of the library.
check_linker_flag(C LINKER:--wrap=abp_arena_alloc ABP_HAS_WRAP)
if(ABP_HAS_WRAP)
  abp_sources(sources faults)
  add_executable(abp_faults ${sources})
  if(ABP_SANITIZE)
    target_compile_definitions(abp_faults PRIVATE ABP_SANITIZED)
  endif()
  target_link_libraries(abp_faults PRIVATE abp_test_support)
  foreach(function arena_alloc arena_array arena_grow arena_copy registry_find)
    target_link_options(abp_faults PRIVATE LINKER:--wrap=abp_${function})
  endforeach()
  target_link_options(abp_faults PRIVATE LINKER:--wrap=crypto_sign_verify_detached)
  add_test(NAME faults COMMAND abp_faults)
else()
  message(WARNING "The linker has no --wrap, so the tests of failed allocations are left out")
endif()

abp_programs(abp_internal vector/scan_check.c)
add_test(NAME vector COMMAND scan_check)

abp_sources(sources bench)
add_executable(abp_bench ${sources})
target_include_directories(abp_bench PRIVATE .)
target_link_libraries(abp_bench PRIVATE abp_tool)

# Each of these runs a standard's own tests, from a directory that it is given.
file(GLOB runners CONFIGURE_DEPENDS standards/*.c)
if(ABP_WITH_FORMATS)
  abp_programs(abp_tool ${runners})
endif()

# Each tests/cli/*_test.sh drives the built command from outside.
file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.sh)
if(NOT ABP_WITH_FORMATS)
  list(FILTER scripts EXCLUDE REGEX "/(pixiecore|seihou|slips|source)[a-z_]*_test\\.sh$")
endif()
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND bash ${script} ${PROJECT_BINARY_DIR})
endforeach()

# Without abort_on_error, Criterion reports a leak and still exits 0.
get_property(all_tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${all_tests} PROPERTIES ENVIRONMENT ASAN_OPTIONS=abort_on_error=1)
