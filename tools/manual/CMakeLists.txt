# The man page and the shells' completions, from the description that --help reads.

abp_sources(sources .)
add_executable(abp_describe ${sources})
target_link_libraries(abp_describe PRIVATE abp_tool)

set(outputs abp.1 abp.bash abp.zsh)
foreach(output ${outputs})
  cmake_path(GET output EXTENSION extension)
  set(frame ${CMAKE_CURRENT_SOURCE_DIR}/frame${extension})
  add_custom_command(OUTPUT ${output} COMMAND abp_describe ${frame} ${output}
                     DEPENDS abp_describe ${frame} VERBATIM)
endforeach()
add_custom_target(abp_manual ALL DEPENDS ${outputs})
