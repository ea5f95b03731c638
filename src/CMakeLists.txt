# Everything above the library: files, other tools' formats, the test kit and the command.

abp_require(JANSSON jansson 2.8 libjansson-dev) # keeps members in order
find_package(Threads REQUIRED)

abp_sources(sources files formats testkit cli)
list(FILTER sources EXCLUDE REGEX "/src/cli/main\\.c$")
if(NOT ABP_WITH_FORMATS)
  list(FILTER sources EXCLUDE REGEX "/src/formats/|/src/cli/commands/(pixiecore|seihou|validation)")
  list(FILTER sources EXCLUDE REGEX "/src/cli/source/")
  list(APPEND sources cli/source/absent.c cli/source/flags.c)
endif()

add_library(abp_tool STATIC ${sources})
target_include_directories(abp_tool PUBLIC .)
target_compile_definitions(abp_tool PUBLIC ABP_WITH_FORMATS=$<BOOL:${ABP_WITH_FORMATS}>)
target_link_libraries(abp_tool PUBLIC abp_internal PkgConfig::ABP_JANSSON Threads::Threads)
if(ABP_WITH_FORMATS)
  set(advice "Or leave out PixieCore and Seihou, with -DABP_WITH_FORMATS=OFF.")
  abp_require(FYAML libfyaml 0.7.12 libfyaml-dev ${advice})
  abp_require(PCRE2 libpcre2-8 10.40 libpcre2-dev ${advice}) # has \p{sc=...} and binary properties
  target_link_libraries(abp_tool PUBLIC PkgConfig::ABP_FYAML PkgConfig::ABP_PCRE2)
endif()

add_executable(abp cli/main.c)
target_link_libraries(abp PRIVATE abp_tool)
set_target_properties(abp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
