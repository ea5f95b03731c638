# Everything above the library: files, other tools' formats, the test kit and the command.

abp_require(JANSSON jansson libjansson-dev)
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
  abp_require(FYAML libfyaml libfyaml-dev)
  abp_require(PCRE2 libpcre2-8 libpcre2-dev)
  target_link_libraries(abp_tool PUBLIC PkgConfig::ABP_FYAML PkgConfig::ABP_PCRE2)
endif()

add_executable(abp cli/main.c)
target_link_libraries(abp PRIVATE abp_tool)
set_target_properties(abp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
