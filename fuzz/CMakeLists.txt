# Each fuzz/<name>_fuzzer.c is one libFuzzer target.

file(GLOB targets CONFIGURE_DEPENDS *_fuzzer.c)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE abp_tool)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
