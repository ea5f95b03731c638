# Each <name>_fuzzer.c is one target with libFuzzer's interface. Any compiler can build their code, so the tests'
# build does that too: it is linted, and cannot fall behind.

abp_sources(sources support)
add_library(abp_fuzz_support STATIC ${sources})
target_include_directories(abp_fuzz_support PUBLIC .)
target_link_libraries(abp_fuzz_support PUBLIC abp_tool)

file(GLOB targets CONFIGURE_DEPENDS *_fuzzer.c)
if(NOT ABP_WITH_FORMATS)
  list(FILTER targets EXCLUDE REGEX "/(yaml|jsonschema|pixiecore|dhall|seihou|source|tools)[a-z_]*\\.c$")
endif()
if(ABP_BUILD_FUZZERS)
  enable_language(CXX) # the engines are written in it
  separate_arguments(engine UNIX_COMMAND "${ABP_FUZZING_ENGINE}")
  abp_programs("abp_fuzz_support;${engine}" ${targets})
  get_property(programs DIRECTORY PROPERTY BUILDSYSTEM_TARGETS)
  set_target_properties(${programs} PROPERTIES LINKER_LANGUAGE CXX)
  add_custom_target(fuzzers DEPENDS ${programs})
else()
  add_library(abp_fuzz_targets OBJECT ${targets})
  target_link_libraries(abp_fuzz_targets PRIVATE abp_fuzz_support)
endif()
