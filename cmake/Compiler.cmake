# Warnings, hardening and sanitizers for a build of this project by itself.

add_compile_options(
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
  -Wformat=2 -Wundef -Wvla -Wwrite-strings)

# From the environment, so that it reaches every build that CI starts, and no cache remembers it.
if("$ENV{ABP_WERROR}")
  add_compile_options(-Werror)
endif()

include(CheckLinkerFlag)

if(ABP_SANITIZE)
  add_compile_options(-fsanitize=${ABP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ABP_SANITIZE})
elseif(NOT ABP_BUILD_FUZZERS) # whose flags bring their own sanitizers
  add_compile_options(-fstack-protector-strong
                      "$<$<NOT:$<CONFIG:Debug,>>:-U_FORTIFY_SOURCE;-D_FORTIFY_SOURCE=2>")
  check_linker_flag(C LINKER:-z,relro,-z,now ABP_HAS_RELRO)
  if(ABP_HAS_RELRO)
    add_link_options(LINKER:-z,relro,-z,now)
  endif()
  include(CheckPIESupported)
  check_pie_supported()
endif()
